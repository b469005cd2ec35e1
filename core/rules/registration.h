#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/rules/game_rules.h"

namespace btz {

/// A game that is linked into the program. Its file makes one of these before `main`.
class Registration {
 public:
  struct Entry {
    const GameSpec* spec;
    /// The rules are made when they are first asked for, since a wrong declaration throws.
    const GameRules& (*rules)();
    /// For a game with several boards: the rules that a name stands for, or null if it is none of
    /// this game's names.
    const GameRules* (*variant)(std::string_view name) = nullptr;
    /// The test suite runs the conformance checks on it, so a program need not as it starts.
    bool tested = false;
  };

  explicit Registration(const Entry& entry) noexcept {
    list().insert(std::ranges::upper_bound(list(), entry.tested, std::greater(), &Entry::tested),
                  entry);
  }

  /// The tested games first, and otherwise in the order in which the files were linked.
  static const std::vector<Entry>& all() { return list(); }

 private:
  static std::vector<Entry>& list() {
    static std::vector<Entry> entries;
    return entries;
  }
};

}  // namespace btz
