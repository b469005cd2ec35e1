// This example has two kinds of piece, turns of several moves, sides that face each other, and an
// evaluation.
#include "core/define_game.h"

using namespace btz;

struct Checkers {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static constexpr Bits64 kLightSquares = 0x55aa55aa55aa55aa;
  static constexpr int kMostQuietPlies = 80;
  static inline const GameSpec kSpec{
      .name = "checkers",
      .title = "Checkers",
      .credit = "English draughts",
      .rules =
          "Leave the other side without a move, and you win.\n"
          "A man steps diagonally forward, and a king along any diagonal. A man that reaches the "
          "far rank becomes a king, which ends the turn.\n"
          "A jump over an enemy, to the empty square behind it, takes it. If you can jump you "
          "must, and a piece that can jump again must go on.\n"
          "After 80 plies without a capture or a move of a man, the game is a draw.",
      .draw = "80 plies have passed without a capture or a move of a man",
      .board = kGrid.size(),
      .start = "1p1p1p1p/p1p1p1p1/1p1p1p1p/8/8/P1P1P1P1/1P1P1P1P/P1P1P1P1 w - 0",
      .moves = {leap(1, 1), leap(2, 2)},
      .sides = Sides::Opposite};

  struct Army {
    Bits64 men = 0, kings = 0;
    [[nodiscard]] Bits64 all() const { return men | kings; }
    bool operator==(const Army&) const = default;
  };

  struct State {
    Army white, black;
    Square jumper = kNoSquare;
    int quietPlies = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "man", state.white.men, state.black.men);
    fields.pieces('K', "king", state.white.kings, state.black.kings);
    fields.square("piece that must jump again", state.jumper);
    fields.counter("plies without progress", kMostQuietPlies, state.quietPlies);
  }

  /// Visits the mover's steps if `length` is 1, and its jumps if `length` is 2.
  static void forEachMove(const State& state, int length, const auto& visit) {
    const bool white = state.mover == Side::White;
    const Army& mine = white ? state.white : state.black;
    const Bits64 theirs = (white ? state.black : state.white).all();
    const Bits64 free = state.jumper == kNoSquare ? kGrid.all() : bit<Bits64>(state.jumper);
    for (const int ranks : {1, -1}) {
      const Bits64 pieces = free & ((ranks > 0) == white ? mine.all() : mine.kings);
      for (const int files : {1, -1}) {
        Bits64 reached = kGrid.shift(pieces, files, ranks);
        if (length == 2) reached = kGrid.shift(reached & theirs, files, ranks);
        forEachSquare(reached & ~(mine.all() | theirs),
                      [&](Square to) { visit(to - length * (8 * ranks + files), to); });
      }
    }
  }

  static bool hasMove(const State& state, int length) {
    bool found = false;
    forEachMove(state, length, [&](Square /*from*/, Square /*to*/) { found = true; });
    return found;
  }

  static void legalMoves(const State& state, Moves& moves) {
    const auto add = [&](Square from, Square to) { moves.add(from, to); };
    forEachMove(state, 2, add);
    if (moves.empty()) forEachMove(state, 1, add);
  }

  static State after(State state, Move move) {
    const bool white = state.mover == Side::White;
    Army& mine = white ? state.white : state.black;
    Army& theirs = white ? state.black : state.white;
    const bool man = has(mine.men, move.from);
    const bool jump = std::abs(move.to - move.from) > 9;
    const bool crowned = man && move.to / 8 == (white ? 7 : 0);

    (man ? mine.men : mine.kings) ^= bit<Bits64>(move.from);
    (man && !crowned ? mine.men : mine.kings) |= bit<Bits64>(move.to);
    const Bits64 taken = jump ? bit<Bits64>((move.from + move.to) / 2) : 0;
    theirs = {.men = theirs.men & ~taken, .kings = theirs.kings & ~taken};
    state.quietPlies = man || jump ? 0 : state.quietPlies + 1;

    state.jumper = move.to;
    if (jump && !crowned && hasMove(state, 2)) return state;
    state.jumper = kNoSquare;
    state.mover = opponent(state.mover);
    return state;
  }

  /// A side without a move has lost, even on the last ply.
  static Result result(const State& state) {
    const bool drawn =
        state.quietPlies == kMostQuietPlies && (hasMove(state, 1) || hasMove(state, 2));
    return drawn ? Result::Draw : Result::Unfinished;
  }

  static std::string whyImpossible(const State& state) {
    if (((state.white.all() | state.black.all()) & kLightSquares) != 0) {
      return "a piece stands on a light square";
    }
    const bool stuck = state.jumper != kNoSquare && !hasMove(state, 2);
    return stuck ? "the piece that must jump again cannot" : "";
  }

  static int evaluate(const State& state) {
    const auto worth = [](const Army& army) {
      return 100 * count(army.men) + 140 * count(army.kings);
    };
    return worth(state.white) - worth(state.black);
  }
};

BTZERO_GAME(Checkers);
