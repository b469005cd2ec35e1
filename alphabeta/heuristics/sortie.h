#pragma once

#include "alphabeta/heuristics/balance.h"
#include "core/rules/sortie.h"

namespace btz {

/// A crash costs each side a plane, so material never differs. What counts is to outnumber the
/// defenders somewhere, and to get past them first.
struct SortieStanding {
  static constexpr int kTempo = 10;
  static constexpr std::array<int, 8> kPlane{30, 0, 0, 10, 25, 50, 80, 0};
  static constexpr int kRunner = 200;
  static constexpr int kRunnerRank = 100;
  static constexpr int kCoveredSquare = 8;

  static int of(const Sortie& rules, const Sortie::State& state) {
    const auto& grid = rules.grid();
    const Bits64 runners = state.mine & ~coneAhead(grid, state.theirs, -1);
    const Bits64 covered = stepAhead(grid, state.mine, 1) & ~state.marked;
    return worthByRank(grid, state.mine, kPlane) + kCoveredSquare * count(covered) +
           (runners == 0 ? 0 : kRunner + kRunnerRank * foremostRank(grid, runners));
  }
};

inline auto heuristicsFor(const Sortie& rules) { return Balance<Sortie, SortieStanding>(rules); }

}  // namespace btz
