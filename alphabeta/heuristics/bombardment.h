#pragma once

#include "alphabeta/heuristics/balance.h"
#include "core/rules/bombardment.h"

namespace btz {

/// Missiles that stand together are lost together, and one that no enemy can reach wins.
struct BombardmentStanding {
  static constexpr int kTempo = 10;
  static constexpr std::array<int, 8> kMissile{100, 100, 104, 110, 120, 135, 160, 0};
  static constexpr int kCrowded = -8;
  static constexpr int kRunner = 200;
  static constexpr int kRunnerRank = 100;

  static int of(const Bombardment& rules, const Bombardment::State& state) {
    const auto& grid = rules.grid();
    const Bits64 near = surroundings(grid, state.theirs);
    const Bits64 runners = state.mine & ~near & ~coneAhead(grid, widened(grid, state.theirs), -1);
    const int neighbours = count(state.mine & grid.shift(state.mine, 1, 0)) +
                           count(state.mine & stepAhead(grid, state.mine, 1));
    return worthByRank(grid, state.mine, kMissile) + kCrowded * neighbours +
           (runners == 0 ? 0 : kRunner + kRunnerRank * foremostRank(grid, runners));
  }

  /// Explosions that destroy more enemies than friends.
  static int urgency(const Bombardment& rules, const Bombardment::State& state, Step move) {
    if (move.from != move.to) return 0;
    const Bits64 blast = rules.blast(move.from);
    return std::max(0, count(state.theirs & blast) - count(state.mine & blast));
  }
};

inline auto heuristicsFor(const Bombardment& rules) {
  return Balance<Bombardment, BombardmentStanding>(rules);
}

}  // namespace btz
