#include "games/leap_game.h"

namespace btz {
namespace {

constexpr std::array kBombardmentLeaps{directed(-1, 1), directed(0, 1), directed(1, 1),
                                       directed(0, 0)};

struct Bombardment : LeapGame<Bombardment, Bits64, kBombardmentLeaps> {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static inline const GameSpec kSpec{
      .name = "bombardment",
      .title = "Bombardment",
      .credit = "Chris Huntoon, 2003",
      .rules =
          "Get a missile to the far rank, or destroy all of the other side's, and you win.\n"
          "A missile moves one square forward, straight or diagonally, to an empty square. Instead "
          "it may explode, which destroys it and all on the eight squares around it, friends too.\n"
          "An explosion that empties the board wins. One that leaves only enemies loses.",
      .victory = "broke through to the far rank",
      .board = kGrid.size(),
      .start = "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w",
      .moves = {kBombardmentLeaps.begin(), kBombardmentLeaps.end()},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true,
      .specialMove = "Explode"};

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "missile", state.mine, state.theirs);
  }

  static Bits64 blast(Square centre) { return surroundings(kGrid, bit<Bits64>(centre)); }

  static Verdict verdict(const State& state) {
    if (state.mine == 0) return Verdict::Loss;
    return state.theirs == 0 ? Verdict::Win : raceVerdict(state, farRank());
  }

  static Movers movers(const State& state) {
    Movers moves = steppingOnto(kGrid.complement(state.mine | state.theirs), state.mine);
    moves.back() = state.mine;
    return moves;
  }

  static Movers winningMovers(const State& state) {
    Movers moves = steppingOnto(farRank() & ~state.theirs, state.mine);
    Bits64& nextToAll = moves.back() = state.mine;
    for (Bits64 enemies = state.theirs; enemies != 0 && nextToAll != 0; enemies &= enemies - 1) {
      nextToAll &= blast(lowest(enemies));
    }
    return moves;
  }

  static State after(State state, Move move) {
    if (move.from != move.to) return passed(moved(state, move));
    state.mine &= ~blast(move.from);
    state.theirs &= ~blast(move.from);
    return passed(state);
  }

  /// The missiles that are in an enemy's blast, and those that are a step from it.
  static auto derivedPlanes(auto& board, const auto& sets) {
    const BySide missiles{sets[0], sets[1]};
    const BySide blasts{surroundings(board, sets[0]), surroundings(board, sets[1])};
    const BySide next{stepAhead(board, blasts.mine, 1), stepAhead(board, blasts.theirs, -1)};
    return std::array{underFire(board, missiles, blasts), underFire(board, missiles, next)};
  }

  // Missiles that stand together are lost together, and one that no enemy can reach wins the race
  // if it is ahead. The sizes were fitted to self-play.
  static constexpr int kTempo = 12;
  static constexpr std::array<int, 8> kMissile{100, 85, 92, 113, 135, 160, 205, 0};
  static constexpr int kCrowded = -10;
  /// A square of the second rank that no explosion would reach.
  static constexpr int kOpenSquare = -20;
  /// For the foremost runner, for each rank past the third.
  static constexpr int kRunnerRank = 100;

  static int standing(const State& state) {
    const Bits64 near = surroundings(kGrid, state.theirs);
    const Bits64 runners = state.mine & ~near & ~coneAhead(kGrid, widened(kGrid, state.theirs), -1);
    const int neighbours = count(state.mine & kGrid.shift(state.mine, 1, 0)) +
                           count(state.mine & stepAhead(kGrid, state.mine, 1));
    return worthByRank(state.mine, kMissile) + kCrowded * neighbours +
           kOpenSquare * count(kGrid.rank(1) & ~surroundings(kGrid, state.mine)) +
           kRunnerRank * std::max(0, foremostRank(runners) - 3);
  }

  /// Explosions that destroy more enemies than friends.
  static int moveUrgency(const State& state, Move move) {
    if (move.from != move.to) return 0;
    return count(state.theirs & blast(move.from)) - count(state.mine & blast(move.from));
  }
};

BTZERO_GAME(Bombardment);

}  // namespace
}  // namespace btz
