#include "core/define_game.h"

using namespace btz;

struct ConnectFour {
  static constexpr Grid<Bits64> kGrid{{.width = 7, .height = 6}};
  static inline const GameSpec kSpec{
      .name = "connect-four",
      .title = "Connect Four",
      .rules = "Drop a disc into a column. Four of yours in a line win. A full board is a draw.",
      .victory = "has four in a line",
      .draw = "the board is full",
      .board = kGrid.size(),
      .start = "7/7/7/7/7/7 w",
      .moves = {placing()},
      .mirror = true,
      .sides = Sides::Alike};

  struct State {
    Bits64 white = 0, black = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "disc", state.white, state.black);
  }

  /// The lowest empty square of each file.
  static Bits64 landings(const State& state) {
    const Bits64 discs = state.white | state.black;
    return (kGrid.shift(discs, 0, 1) | kGrid.rank(0)) & ~discs;
  }

  /// The squares that make four in a line with three of these discs.
  static auto fourths(auto& board, auto discs) {
    const auto along = [&](int files, int ranks) {
      const auto one = board.shift(discs, files, ranks);
      const auto two = board.both(one, board.shift(one, files, ranks));
      const auto fourth =
          board.either(board.shift(two, files, ranks), board.shift(discs, -files, -ranks));
      return board.both(two, fourth);
    };
    const auto line = [&](int files, int ranks) {
      return board.either(along(files, ranks), along(-files, -ranks));
    };
    return board.either(board.either(line(1, 0), line(0, 1)),
                        board.either(line(1, 1), line(1, -1)));
  }

  static void legalMoves(const State& state, Moves& moves) {
    forEachSquare(landings(state), [&](Square square) { moves.place(square); });
  }

  static State after(State state, Move move) {
    (state.mover == Side::White ? state.white : state.black) |= bit<Bits64>(move.to);
    state.mover = opponent(state.mover);
    return state;
  }

  static Result result(const State& state) {
    if ((fourths(kGrid, state.white) & state.white) != 0) return Result::WhiteWins;
    if ((fourths(kGrid, state.black) & state.black) != 0) return Result::BlackWins;
    return landings(state) == 0 ? Result::Draw : Result::Unfinished;
  }

  // The rest is optional.

  static std::string spell(Move move) { return std::to_string(move.to % 7 + 1); }

  static std::string whyImpossible(const State& state) {
    const Bits64 discs = state.white | state.black;
    return (kGrid.shift(discs, 0, -1) & ~discs) != 0 ? "a disc has nothing under it" : "";
  }

  static Outlook lookAhead(const State& state, Moves& moves) {
    const bool white = state.mover == Side::White;
    const Bits64 wins = fourths(kGrid, white ? state.white : state.black) & landings(state);
    const Bits64 threats = fourths(kGrid, white ? state.black : state.white);
    const Bits64 forced = threats & landings(state);
    const Bits64 safe = (forced != 0 ? forced : landings(state)) & ~kGrid.shift(threats, 0, -1);
    forEachSquare(wins != 0 ? wins : safe, [&](Square square) { moves.place(square); });
    if (wins != 0) return Outlook::winIn(1);
    return safe == 0 || moreThanOne(forced) ? Outlook::lossIn(2) : Outlook::open();
  }

  static auto derivedPlanes(auto& board, const auto& sets) {
    const auto empty = board.complement(board.either(sets[0], sets[1]));
    return std::array{board.both(fourths(board, sets[0]), empty),
                      board.both(fourths(board, sets[1]), empty)};
  }
};

BTZERO_GAME(ConnectFour);
