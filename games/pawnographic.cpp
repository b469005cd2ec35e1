#include "games/leap_game.h"
#include "games/pawn_planes.h"

namespace btz {
namespace {

constexpr std::array kPawnographicLeaps{directed(-1, 1), directed(0, 1), directed(1, 1),
                                        directed(0, 2)};

/// The square that a double step has just skipped is `marked`.
struct Pawnographic : LeapGame<Pawnographic, Bits64, kPawnographicLeaps> {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static inline const GameSpec kSpec{
      .name = "pawnographic",
      .title = "Pawnographic Chess",
      .credit = "named by Bill Taylor, 2003",
      .rules =
          "Get a pawn to the far rank, or leave the other side without a move, and you win.\n"
          "Pawns move as in chess: one square straight ahead, or two from where they began, and "
          "diagonally only to capture.\n"
          "A pawn that has just made a double step may be taken on the square that it skipped.",
      .victory = "broke through to the far rank",
      .board = kGrid.size(),
      .start = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - -",
      .moves = {kPawnographicLeaps.begin(), kPawnographicLeaps.end()},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true};

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "pawn", state.mine, state.theirs);
    fields.hidden(state.marked, "square that a double step has just skipped");
  }

  static Bits64 behind(Bits64 squares) { return kGrid.shift(squares, 0, -1); }

  static Verdict verdict(const State& state) { return raceVerdict(state, farRank()); }

  static Movers movers(const State& state) {
    const Bits64 empty = ~(state.mine | state.theirs);
    Movers moves = steppingOnto(state.theirs | state.marked, state.mine);
    moves[1] = state.mine & behind(empty);
    moves[3] = moves[1] & behind(behind(empty)) & kGrid.rank(1);
    return moves;
  }

  static Movers winningMovers(State state) {
    state.mine &= behind(farRank());
    return movers(state);
  }

  static State after(const State& state, Move move) {
    const auto to = bit<Bits64>(move.to);
    State next = moved(state, move);
    next.theirs &= ~behind(to & state.marked);
    next = passed(next);
    if (move.to - move.from == 16) next.marked = kGrid.rotated(behind(to));
    return next;
  }

  /// As in chess: nobody may castle, and then the skipped square.
  static std::string fenFields(const State& state) {
    return "- " + (state.marked == 0 ? "-" : kGrid.size().name(lowest(state.marked), state.mover));
  }

  static std::size_t readFenFields(std::span<const std::string> words, State& state) {
    if (words.size() < 2 || words[0] != "-" || words[1] == "-") return 0;
    const auto square = kGrid.size().named(words[1], state.mover);
    state.marked = square ? bit<Bits64>(*square) & kGrid.rank(5) : 0;
    if ((behind(state.marked) & state.theirs) == 0 ||
        (state.marked & (state.mine | state.theirs)) != 0) {
      refuse("no pawn can just have skipped ", inQuotes(words[1]));
    }
    return 2;
  }

  /// The squares in front of the pawns on their own and the next files, where no enemy is passed.
  static auto watched(auto& board, auto pawns, int forward) {
    auto squares = stepAhead(board, pawns, forward);
    for (int ranks = 2; ranks < 7; ++ranks) {
      squares = board.either(squares, board.shift(squares, 0, forward));
    }
    return squares;
  }

  /// Where a pawn can be taken in passing, and the pawns that are attacked, blocked or passed.
  static auto derivedPlanes(auto& board, const auto& sets) {
    const BySide pawns{sets[0], sets[1]};
    const BySide attacks{attacksOf(board, sets[0], 1).once, attacksOf(board, sets[1], -1).once};
    const BySide ahead{board.shift(sets[0], 0, 1), board.shift(sets[1], 0, -1)};
    const BySide unwatched{board.complement(watched(board, sets[0], 1)),
                           board.complement(watched(board, sets[1], -1))};
    return std::array{board.both(sets[2], attacks.mine), underFire(board, pawns, attacks),
                      underFire(board, pawns, ahead), underFire(board, pawns, unwatched)};
  }

  // A passed pawn cannot be stopped. Until there is one, the side with more safe moves can wait.
  static constexpr int kTempo = 0;
  static constexpr std::array<int, 8> kPawn{100, 100, 102, 108, 125, 150, 200, 0};
  static constexpr int kPassed = 300;
  static constexpr int kPassedRank = 150;
  static constexpr int kWaitingMove = 15;

  static int standing(const State& state) {
    const Bits64 passedPawns = state.mine & ~watched(kGrid, state.theirs, -1);
    const Bits64 lost =
        attacksOf(kGrid, state.theirs, -1).once & ~attacksOf(kGrid, state.mine, 1).once;
    const Bits64 safe = ~(state.mine | state.theirs | lost);
    int waitingMoves = 0;
    for (Bits64 steps = state.mine; steps != 0; waitingMoves += count(steps)) {
      steps = kGrid.shift(steps, 0, 1) & safe;
    }
    return worthByRank(state.mine, kPawn) + kWaitingMove * waitingMoves +
           (passedPawns == 0 ? 0 : kPassed + kPassedRank * foremostRank(passedPawns));
  }
};

BTZERO_GAME(Pawnographic);

}  // namespace
}  // namespace btz
