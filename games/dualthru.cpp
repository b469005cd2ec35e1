#include "core/define_game.h"
#include "games/pawn_heuristics.h"
#include "games/pawn_planes.h"

namespace btz {
namespace {

/// Each of a turn's two moves is a ply of its own.
struct Dualthru {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static inline const GameSpec kSpec{
      .name = "dualthru",
      .title = "Dualthru",
      .credit = "Matteo Perlini, 2013",
      .rules =
          "Get two pawns to the far rank, and you win.\n"
          "A pawn goes one square forward, straight or diagonally, and takes only diagonally.\n"
          "After White's first move, a turn is two moves, by one pawn or two. A pawn that steps "
          "onto an attacked square cannot make the second. A side that cannot finish its turn "
          "loses.",
      .victory = "broke through with a second pawn",
      .board = kGrid.size(),
      .start = "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w 1 -",
      .moves = {directed(-1, 1), directed(0, 1), directed(1, 1)},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true,
      // Whether a move captures, and whether its square is safe.
      .moveClasses = {1, 4}};
  static constexpr bool kMoversView = true;
  static constexpr Bits64 kHome = kGrid.rank(0);
  static constexpr Bits64 kGoal = kGrid.rank(7);

  struct State {
    Bits64 mine = 0, theirs = 0;
    /// All squares before the first of two moves, and none before the last.
    Bits64 twoMovesLeft = 0;
    /// The pawn that may not make the second move.
    Bits64 frozen = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "pawn", state.mine, state.theirs);
    fields.hidden(state.twoMovesLeft, "whole board, if two moves are left in the turn");
    fields.hidden(state.frozen, "pawn that may not move");
  }

  static void addMovesOnto(Bits64 targets, const State& state, Moves& moves) {
    const Bits64 pawns = state.mine & ~state.frozen;
    const Bits64 open = targets & ~state.mine;
    moves.addEach(pawns & kGrid.shift(open, 1, -1), 0);
    moves.addEach(pawns & kGrid.shift(open & ~state.theirs, 0, -1), 1);
    moves.addEach(pawns & kGrid.shift(open, -1, -1), 2);
  }

  static void legalMoves(const State& state, Moves& moves) {
    addMovesOnto(kGrid.all(), state, moves);
  }

  static State after(const State& state, Move move) {
    const auto to = bit<Bits64>(move.to);
    const Bits64 mine = state.mine ^ bit<Bits64>(move.from) ^ to;
    const Bits64 theirs = state.theirs & ~to;
    if (state.twoMovesLeft != 0) {
      const Bits64 frozen = to & attacksOf(kGrid, theirs, -1).once;
      return {.mine = mine, .theirs = theirs, .frozen = frozen, .mover = state.mover};
    }
    return {.mine = kGrid.rotated(theirs),
            .theirs = kGrid.rotated(mine),
            .twoMovesLeft = kGrid.all(),
            .mover = opponent(state.mover)};
  }

  static Result result(const State& state) {
    if (moreThanOne(state.theirs & kHome)) return winFor(opponent(state.mover));
    return moreThanOne(state.mine & kGoal) ? winFor(state.mover) : Result::Unfinished;
  }

  static Outlook lookAhead(const State& state, Moves& moves) {
    if ((state.mine & kGoal) != 0) addMovesOnto(kGoal, state, moves);
    return moves.empty() ? Outlook::open() : Outlook::winIn(1);
  }

  static TurnInProgress turnInProgress(const State& state) {
    return {.movesLeft = state.twoMovesLeft != 0 ? 2 : 1, .frozen = state.frozen};
  }

  static std::string fenFields(const State& state) {
    return (state.twoMovesLeft != 0 ? "2 " : "1 ") +
           (state.frozen == 0 ? "-" : kGrid.size().name(lowest(state.frozen), state.mover));
  }

  static std::size_t readFenFields(std::span<const std::string> words, State& state) {
    if (words.size() < 2 || (words[0] != "1" && words[0] != "2")) {
      refuse(
          "after the side to move must come the moves left in the turn (1 or 2), then the square "
          "of the pawn that may not move, or -");
    }
    state.twoMovesLeft = words[0] == "2" ? kGrid.all() : 0;
    if (words[1] == "-") return 2;
    const auto square = kGrid.size().named(words[1], state.mover);
    if (!square || !has(state.mine, *square))
      refuse(inQuotes(words[1]), " is no pawn of the side to move");
    if (state.twoMovesLeft != 0) refuse("every pawn may move at the start of a turn");
    state.frozen = bit<Bits64>(*square);
    return 2;
  }

  static auto derivedPlanes(auto& board, const auto& sets) {
    const auto pawns = pawnPlanes(board, sets[0], sets[1]);
    // The phase is shown on the mover's pawns: a plane of all ones would not be sparse.
    return std::array{pawns[0], pawns[1], pawns[2], pawns[3], board.both(sets[0], sets[2]),
                      sets[3]};
  }

  static auto extraPlanes(auto& board, const auto& sets) {
    return extraPawnPlanes(board, sets[0], sets[1]);
  }

  static constexpr PawnHeuristics<Bits64> kHeuristics{kGrid};
  /// A pawn that has arrived is half of a win.
  static constexpr int kArrival = 400;

  static int evaluate(const State& state) {
    return kHeuristics.evaluate(state.mine, state.theirs) +
           kArrival * (count(state.mine & kGoal) - count(state.theirs & kHome));
  }

  static int moveUrgency(const State& state, Move move) {
    return kHeuristics.urgency(state.theirs, move.to);
  }
};

BTZERO_GAME(Dualthru);

}  // namespace
}  // namespace btz
