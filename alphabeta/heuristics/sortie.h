#pragma once

#include "alphabeta/heuristics/balance.h"
#include "core/rules/sortie.h"

namespace btz {

/// A crash costs each side a plane, so material never differs. Debris walls planes in, and most
/// games are lost by the side that runs out of moves. The sizes were fitted to self-play.
struct SortieStanding {
  static constexpr int kTempo = 0;
  /// For a plane that still has a way to the far rank, and more by its rank.
  static constexpr int kFreePlane = 150;
  static constexpr std::array<int, 8> kRank{5, -7, -10, 0, 0, 0, 10, 0};
  /// For each move that a plane without one has left.
  static constexpr int kWaitingMove = 55;
  /// Debris just short of the middle is in this side's way more than in the other's.
  static constexpr int kDebris = -15;
  /// For each rank of the foremost free plane that no enemy can meet.
  static constexpr int kRunnerRank = 55;

  static int of(const Sortie& rules, const Sortie::State& state) {
    const auto& grid = rules.grid();
    const Bits64 open = grid.complement(state.marked);
    Bits64 ways = open & grid.rank(7);
    Bits64 threatened = stepAhead(grid, state.theirs, -1) & open;
    for (int rank = 0; rank < 7; ++rank) {
      ways |= stepAhead(grid, ways, -1) & open;
      threatened |= stepAhead(grid, threatened, -1) & open;
    }
    int waitingMoves = 0;
    for (Bits64 room = open & ~ways; room != 0; waitingMoves += count(state.mine & room)) {
      room &= stepAhead(grid, room, -1);
    }
    const Bits64 free = state.mine & ways;
    return kFreePlane * count(free) + worthByRank(grid, state.mine, kRank) +
           kWaitingMove * waitingMoves + kDebris * count(state.marked & grid.rank(3)) +
           kRunnerRank * foremostRank(grid, free & ~threatened);
  }

  /// An even trade changes nothing that must be played out.
  static int urgency(const Sortie& /*rules*/, const Sortie::State& /*state*/, Step /*move*/) {
    return 0;
  }
};

inline auto heuristicsFor(const Sortie& rules) { return Balance<Sortie, SortieStanding>(rules); }

}  // namespace btz
