#pragma once

#include <vector>

#include "core/custom/custom_game.h"

namespace btz {

/// A custom game that is linked into the program. Its file makes one of these before `main`.
class Registration {
 public:
  /// The game is made when it is first asked for, since that may throw.
  Registration(const GameSpec& spec, const CustomGame& (*make)()) noexcept
      : spec_(spec), make_(make) {
    list().push_back(this);
  }
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;

  static const std::vector<const Registration*>& all() { return list(); }

  [[nodiscard]] const GameSpec& spec() const { return spec_; }
  /// Throws InputError if it is declared wrongly.
  [[nodiscard]] const CustomGame& game() const;

 private:
  static std::vector<const Registration*>& list();

  const GameSpec& spec_;
  const CustomGame& (*make_)();
};

}  // namespace btz
