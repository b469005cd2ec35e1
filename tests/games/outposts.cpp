// No game to play: it has what the examples lack. Its sides differ, its board has over 64 squares
// and holes, and it has obstacles, passes, a counter for each side, and a choice of pieces.
// tests/data/formats/ has files of it, so its rules must stay as they are.
#include "core/define_game.h"

using namespace btz;

struct Outposts {
  static constexpr Grid<Bits128> kGrid{{.width = 9, .height = 8}};
  static constexpr Bits128 kCells = kGrid.all() & ~bit<Bits128>(0) & ~bit<Bits128>(8);
  static constexpr int kPlies = 24;
  static inline const GameSpec kSpec{
      .name = "outposts",
      .board = kGrid.size(),
      .cells = kCells,
      .start = "9/9/9/3p1t3/3P1T3/9/9/9 w - 3 2 0",
      .moves = {placing('P'), placing('T'), leap(0, 1), leap(1, 1), leap(0, 1, 'T'), passing()},
      .mirror = true,
      .moveClasses = {1, 3}};

  struct Army {
    Bits128 pawns = 0, towers = 0;
    int stock = 0;
    [[nodiscard]] Bits128 all() const { return pawns | towers; }
    bool operator==(const Army&) const = default;
  };

  struct State {
    Army white, black;
    Bits128 ruins = 0;
    Square shielded = kNoSquare;
    std::uint8_t plies = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "pawn", state.white.pawns, state.black.pawns);
    fields.pieces('T', "tower", state.white.towers, state.black.towers);
    fields.obstacles('*', "ruin", state.ruins);
    fields.square("shielded piece", state.shielded);
    fields.counter("stock", 3, state.white.stock, state.black.stock);
    fields.counter("plies", kPlies, state.plies);
  }

  static void legalMoves(const State& state, Moves& moves) {
    const bool white = state.mover == Side::White;
    const Army& mine = white ? state.white : state.black;
    const Bits128 shield = state.shielded == kNoSquare ? 0 : bit<Bits128>(state.shielded);
    const Bits128 open = kCells & ~(mine.all() | state.ruins | shield);
    const Bits128 home = kGrid.rank(white ? 0 : 7) & ~(state.white.all() | state.black.all());
    forEachSquare(mine.stock > 0 ? home & open : 0, [&](Square to) {
      moves.place(to, 'P');
      moves.place(to, 'T');
    });
    // Only White also steps diagonally, and only Black's pawns may become towers.
    forEachSquare(mine.all(), [&](Square from) {
      for (int way = 0; way < 9; ++way) {
        const Bits128 to = kGrid.shift(bit<Bits128>(from), way % 3 - 1, way / 3 - 1) & open;
        if (to == 0 || (!white && way % 2 == 0)) continue;
        moves.add(from, lowest(to));
        if (!white && has(mine.pawns, from)) moves.add(from, lowest(to), 'T');
      }
    });
    moves.pass();
  }

  static State after(State state, Move move) {
    Army& mine = state.mover == Side::White ? state.white : state.black;
    Army& theirs = state.mover == Side::White ? state.black : state.white;
    state.mover = opponent(state.mover);
    state.shielded = move.to;
    ++state.plies;
    if (move.to == kNoSquare) return state;

    const Bits128 from = move.from == kNoSquare ? 0 : bit<Bits128>(move.from);
    const auto to = bit<Bits128>(move.to);
    if (from == 0) --mine.stock;
    if ((theirs.all() & to) != 0) state.ruins |= from;
    (move.piece == 'T' || (mine.towers & from) != 0 ? mine.towers : mine.pawns) |= to;
    mine = {mine.pawns & ~from, mine.towers & ~from, mine.stock};
    theirs = {theirs.pawns & ~to, theirs.towers & ~to, theirs.stock};
    return state;
  }

  static Result result(const State& state) {
    if (state.plies < kPlies) return Result::Unfinished;
    const int lead = count(state.white.towers) - count(state.black.towers);
    return lead == 0 ? Result::Draw : winFor(lead > 0 ? Side::White : Side::Black);
  }

  static auto derivedPlanes(auto& board, const auto& sets) {
    return std::array{board.both(board.shift(sets[0], 0, 1), sets[1])};
  }

  static auto extraPlanes(auto& board, const auto& sets) {
    return std::array{board.shift(sets[2], 0, 1), board.either(sets[1], sets[3])};
  }
};

BTZERO_GAME(Outposts);
