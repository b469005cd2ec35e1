// This example has pieces that move, and a counter that ends a game which could otherwise go on for
// ever. It has none of the optional functions.
#include "core/define_game.h"

using namespace btz;

struct LinesOfAction {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static constexpr int kMostQuietPlies = 100;
  static inline const GameSpec kSpec{
      .name = "lines-of-action",
      .title = "Lines of Action",
      .credit = "Claude Soucie",
      .rules =
          "Bring all your pieces together into one group, diagonals included, and you win. If a "
          "move does that for both sides, the one that made it wins.\n"
          "A piece goes along a rank, file or diagonal, exactly as many squares as there are "
          "pieces on that whole line.\n"
          "It may pass over friends but not enemies, and takes an enemy that it lands on.\n"
          "After 100 plies without a capture, the game is a draw.",
      .victory = "has all its pieces in one group",
      .draw = "100 plies have passed without a capture",
      .board = kGrid.size(),
      .start = "1PPPPPP1/p6p/p6p/p6p/p6p/p6p/p6p/1PPPPPP1 w 0",
      .moves = {slide(0, 1), slide(1, 1)},
      .mirror = true,
      .sides = Sides::Alike};

  struct State {
    Bits64 white = 0, black = 0;
    int quietPlies = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "piece", state.white, state.black);
    fields.counter("plies since a capture", kMostQuietPlies, state.quietPlies);
  }

  /// Each direction is listed next to its opposite.
  static constexpr std::array<std::array<int, 2>, 8> kDirections{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};

  /// For each square and direction, the squares from there to the edge.
  static constexpr auto kRays = [] {
    std::array<std::array<Bits64, 8>, 64> rays{};
    for (Square square = 0; square < 64; ++square) {
      for (int way = 0; way < 8; ++way) {
        for (auto next = bit<Bits64>(square); next != 0; rays[square][way] |= next) {
          next = kGrid.shift(next, kDirections[way][0], kDirections[way][1]);
        }
      }
    }
    return rays;
  }();

  static void forEachMove(const State& state, const auto& visit) {
    const Bits64 mine = state.mover == Side::White ? state.white : state.black;
    const Bits64 theirs = state.mover == Side::White ? state.black : state.white;
    forEachSquare(mine, [&](Square from) {
      for (int way = 0; way < 8; ++way) {
        const Bits64 ahead = kRays[from][way];
        const int distance = 1 + count((ahead | kRays[from][way ^ 1]) & (mine | theirs));
        if (distance > count(ahead)) continue;
        const Square to = from + distance * (kDirections[way][0] + 8 * kDirections[way][1]);
        if (!has(mine, to) && (ahead & kRays[to][way ^ 1] & theirs) == 0) visit(from, to);
      }
    });
  }

  static void legalMoves(const State& state, Moves& moves) {
    forEachMove(state, [&](Square from, Square to) { moves.add(from, to); });
  }

  static State after(State state, Move move) {
    Bits64& mine = state.mover == Side::White ? state.white : state.black;
    Bits64& theirs = state.mover == Side::White ? state.black : state.white;
    state.quietPlies = has(theirs, move.to) ? 0 : state.quietPlies + 1;
    mine ^= bit<Bits64>(move.from) | bit<Bits64>(move.to);
    theirs &= ~bit<Bits64>(move.to);
    state.mover = opponent(state.mover);
    return state;
  }

  static bool isOneGroup(Bits64 pieces) {
    Bits64 group = 0;
    for (Bits64 grown = pieces & -pieces; grown != group;) {
      group = grown;
      grown |= kGrid.shift(grown, -1, 0) | kGrid.shift(grown, 1, 0);
      grown = (grown | kGrid.shift(grown, 0, -1) | kGrid.shift(grown, 0, 1)) & pieces;
    }
    return pieces != 0 && group == pieces;
  }

  static Result result(const State& state) {
    for (const Side side : {opponent(state.mover), state.mover}) {
      if (isOneGroup(side == Side::White ? state.white : state.black)) return winFor(side);
    }
    if (state.quietPlies < kMostQuietPlies) return Result::Unfinished;
    // A side without a move has lost, even on the last ply.
    bool canMove = false;
    forEachMove(state, [&](Square /*from*/, Square /*to*/) { canMove = true; });
    return canMove ? Result::Draw : Result::Unfinished;
  }
};

BTZERO_GAME(LinesOfAction);
