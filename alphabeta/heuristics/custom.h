#pragma once

#include <algorithm>

#include "core/custom/custom_rules.h"

namespace btz {

class CustomHeuristics {
 public:
  explicit CustomHeuristics(const CustomGame& game) : game_(&game) {}

  [[nodiscard]] int evaluate(const Position& position) const {
    // More would pass for a forced win.
    constexpr int kMost = 20'000;
    return std::clamp(game_->evaluate(position), -kMost, kMost);
  }

  static int urgency(const Position& /*position*/, Action /*action*/) { return 0; }

 private:
  const CustomGame* game_;
};

inline auto heuristicsFor(const CustomRules& rules) { return CustomHeuristics(rules.game()); }

}  // namespace btz
