#pragma once

#include "alphabeta/heuristics/balance.h"
#include "core/rules/pawnographic.h"

namespace btz {

/// A passed pawn cannot be stopped. Until there is one, the side with more safe moves can wait.
struct PawnographicStanding {
  static constexpr int kTempo = 0;
  static constexpr std::array<int, 8> kPawn{100, 100, 102, 108, 125, 150, 200, 0};
  static constexpr int kPassed = 300;
  static constexpr int kPassedRank = 150;
  static constexpr int kWaitingMove = 15;

  static int of(const Pawnographic& rules, const Pawnographic::State& state) {
    const auto& grid = rules.grid();
    const Bits64 passed = state.mine & ~Pawnographic::watched(grid, state.theirs, -1);
    const Bits64 lost =
        attacksOf(grid, state.theirs, -1).once & ~attacksOf(grid, state.mine, 1).once;
    const Bits64 safe = ~(state.mine | state.theirs | lost);
    int waitingMoves = 0;
    for (Bits64 steps = state.mine; steps != 0; waitingMoves += count(steps)) {
      steps = grid.shift(steps, 0, 1) & safe;
    }
    return worthByRank(grid, state.mine, kPawn) + kWaitingMove * waitingMoves +
           (passed == 0 ? 0 : kPassed + kPassedRank * foremostRank(grid, passed));
  }
};

inline auto heuristicsFor(const Pawnographic& rules) {
  return Balance<Pawnographic, PawnographicStanding>(rules);
}

}  // namespace btz
