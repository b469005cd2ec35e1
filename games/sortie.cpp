#include "games/leap_game.h"

namespace btz {
namespace {

constexpr std::array kSortieLeaps{directed(-1, 1), directed(0, 1), directed(1, 1)};

/// The debris is `marked`.
struct Sortie : LeapGame<Sortie, Bits64, kSortieLeaps> {
  static constexpr Grid<Bits64> kGrid{{.width = 7, .height = 8}};
  static inline const GameSpec kSpec{
      .name = "sortie",
      .title = "Sortie",
      .credit = "Greg Schmidt, 2005",
      .rules =
          "Land a plane on the far rank, and you win.\n"
          "A plane flies one square forward, straight or diagonally. It may fly into an enemy: "
          "then both are lost, and their debris closes that square for good.\n"
          "A crash on the far rank wins nothing.",
      .victory = "broke through to the far rank",
      .board = kGrid.size(),
      .start = "ppppppp/ppppppp/7/7/7/7/PPPPPPP/PPPPPPP w",
      .moves = {kSortieLeaps.begin(), kSortieLeaps.end()},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true};

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "plane", state.mine, state.theirs);
    fields.obstacles('*', "debris", state.marked);
  }

  static Verdict verdict(const State& state) { return raceVerdict(state, farRank()); }

  static Movers movers(const State& state) {
    return steppingOnto(kGrid.complement(state.mine | state.marked), state.mine);
  }

  static Movers winningMovers(const State& state) {
    return steppingOnto(farRank() & ~(state.theirs | state.marked), state.mine);
  }

  static State passed(const State& state) {
    State next = LeapGame::passed(state);
    next.marked = kGrid.rotated(state.marked);
    return next;
  }

  static State after(const State& state, Move move) {
    const Bits64 crash = state.theirs & bit<Bits64>(move.to);
    State next = moved(state, move);
    next.mine ^= crash;
    next.marked |= crash;
    return passed(next);
  }

  /// The planes that can crash now, and those that no enemy can ever meet.
  static auto derivedPlanes(auto& board, const auto& sets) {
    const BySide planes{sets[0], sets[1]};
    const BySide reach{stepAhead(board, sets[0], 1), stepAhead(board, sets[1], -1)};
    const BySide beyond{board.complement(coneAhead(board, sets[0], 1)),
                        board.complement(coneAhead(board, sets[1], -1))};
    return std::array{underFire(board, planes, reach), underFire(board, planes, beyond)};
  }

  // A crash costs each side a plane, so material never differs. Debris walls planes in, and most
  // games are lost by the side that runs out of moves. The sizes were fitted to self-play.
  static constexpr int kTempo = 0;
  /// For a plane that still has a way to the far rank, and more by its rank.
  static constexpr int kFreePlane = 150;
  static constexpr std::array<int, 8> kRank{5, -7, -10, 0, 0, 0, 10, 0};
  /// For each move that a plane without such a way has left.
  static constexpr int kWaitingMove = 55;
  /// Debris just short of the middle is in this side's way more than in the other's.
  static constexpr int kDebris = -15;
  /// For each rank of the foremost free plane that no enemy can meet.
  static constexpr int kRunnerRank = 55;

  static int standing(const State& state) {
    const Bits64 open = kGrid.complement(state.marked);
    Bits64 ways = open & farRank();
    Bits64 threatened = stepAhead(kGrid, state.theirs, -1) & open;
    for (int rank = 0; rank < 7; ++rank) {
      ways |= stepAhead(kGrid, ways, -1) & open;
      threatened |= stepAhead(kGrid, threatened, -1) & open;
    }
    int waitingMoves = 0;
    for (Bits64 room = open & ~ways; room != 0; waitingMoves += count(state.mine & room)) {
      room &= stepAhead(kGrid, room, -1);
    }
    const Bits64 free = state.mine & ways;
    return kFreePlane * count(free) + worthByRank(state.mine, kRank) + kWaitingMove * waitingMoves +
           kDebris * count(state.marked & kGrid.rank(3)) +
           kRunnerRank * foremostRank(free & ~threatened);
  }

  /// An even trade changes nothing that must be played out.
  static int moveUrgency(const State& /*state*/, Move /*move*/) { return 0; }
};

BTZERO_GAME(Sortie);

}  // namespace
}  // namespace btz
