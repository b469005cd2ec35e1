#include "games/leap_game.h"

namespace btz {
namespace {

/// Two squares straight ahead is a step or a jump, by what is there.
constexpr std::array kBarojLeaps{directed(-1, 1), directedOrOff(0, 1), directed(1, 1),
                                 directed(-2, 2), directedOrOff(0, 2), directed(2, 2),
                                 directed(-2, 0), directed(2, 0),      directed(0, -2)};

/// Once a piece has left the board, the square on the edge where it did so is `marked`.
struct Baroj : LeapGame<Baroj, Bits64, kBarojLeaps> {
  static constexpr Grid<Bits64> kGrid{{.width = 8, .height = 8}};
  static inline const GameSpec kSpec{
      .name = "baroj",
      .title = "Baroj",
      .credit = "2020",
      .rules =
          "Move a piece off the board over the far edge, and you win.\n"
          "A piece moves one or two squares in a line, forward or diagonally forward, over empty "
          "squares only.\n"
          "It captures by jumping over a friend next to it onto an enemy right behind: forward, "
          "backward or sideways, but not diagonally.",
      .victory = "left the board over the far edge",
      .board = kGrid.size(),
      .start = "pppppppp/p1pppp1p/p1p2p1p/8/8/P1P2P1P/P1PPPP1P/PPPPPPPP w",
      .moves = {kBarojLeaps.begin(), kBarojLeaps.end()},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true,
      .specialMove = "Leave the board"};

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "piece", state.mine, state.theirs);
    fields.hidden(state.marked);
  }

  static Verdict verdict(const State& state) {
    return state.marked != 0 ? Verdict::Loss : Verdict::Open;
  }

  static Movers movers(const State& state) {
    const Bits64 empty = ~(state.mine | state.theirs);
    const auto before = [](Bits64 squares, int files, int ranks) {
      return kGrid.shift(squares, -files, -ranks);
    };
    const auto jumpers = [&](int files, int ranks) {
      return state.mine & before(state.mine & before(state.theirs, files, ranks), files, ranks);
    };
    Movers moves = winningMovers(state);
    for (int files = -1; files <= 1; ++files) {
      moves[1 + files] |= state.mine & before(empty, files, 1);
      moves[4 + files] |= state.mine & before(empty & before(empty, files, 1), files, 1);
    }
    moves[4] |= jumpers(0, 1);
    moves[6] = jumpers(-1, 0);
    moves[7] = jumpers(1, 0);
    moves[8] = jumpers(0, -1);
    return moves;
  }

  static Movers winningMovers(const State& state) {
    const Bits64 gaps = farRank() & ~(state.mine | state.theirs);
    // A diagonal through a corner leaves by the side.
    const Bits64 innerGaps = gaps & ~(bit<Bits64>(56) | bit<Bits64>(63));
    Movers moves{};
    moves[1] = state.mine & farRank();
    moves[4] = state.mine & kGrid.shift(gaps | widened(kGrid, innerGaps), 0, -1);
    return moves;
  }

  static State after(State state, Move move) {
    if (kGrid.size().contains(move.to)) return passed(moved(state, move));
    state.mine ^= bit<Bits64>(move.from);
    State next = passed(state);
    next.marked = kGrid.rotated(bit<Bits64>(move.to - 8));
    return next;
  }

  /// A finished game names where the winner left the board, as the move did: e9 or e0.
  static std::string fenFields(const State& state) {
    return state.marked == 0 ? "" : kGrid.size().name(lowest(state.marked) - 8, state.mover);
  }

  static std::size_t readFenFields(std::span<const std::string> words, State& state) {
    const auto exit =
        words.empty() ? std::nullopt : kGrid.size().namedOrBeyond(words[0], state.mover);
    if (!exit) return 0;
    if (*exit >= 0)
      refuse(nameOf(opponent(state.mover)), " cannot have left the board at ", inQuotes(words[0]));
    state.marked = bit<Bits64>(*exit + 8);
    return 1;
  }

  /// The squares on which these pieces could capture.
  static auto attackedBy(auto& board, auto pieces) {
    const auto landings = [&](int files, int ranks) {
      return board.shift(board.both(pieces, board.shift(pieces, files, ranks)), files, ranks);
    };
    const auto left = landings(-1, 0);
    const auto sideways = board.either(left, landings(1, 0));
    const auto up = board.either(sideways, landings(0, 1));
    return board.either(up, landings(0, -1));
  }

  /// The pieces that are attacked, and the empty squares that each side attacks.
  static auto derivedPlanes(auto& board, const auto& sets) {
    const BySide attacks{attackedBy(board, sets[0]), attackedBy(board, sets[1])};
    const auto occupied = board.either(sets[0], sets[1]);
    return std::array{underFire(board, BySide{sets[0], sets[1]}, attacks),
                      without(board, attacks.mine, occupied),
                      without(board, attacks.theirs, occupied)};
  }

  static constexpr int kTempo = 10;
  /// Only pairs capture, so a piece that has slipped past them is nearly home.
  static constexpr std::array<int, 8> kPiece{110, 100, 100, 105, 115, 140, 180, 200};
  static constexpr int kAttackedSquare = 8;
  /// A square before home that an enemy could stand on unharmed.
  static constexpr int kOpenSquare = -15;

  static int standing(const State& state) {
    const Bits64 attacked = attackedBy(kGrid, state.mine);
    const Bits64 unguarded = (kGrid.rank(0) | kGrid.rank(1)) & ~(state.mine | attacked);
    return worthByRank(state.mine, kPiece) + kAttackedSquare * count(attacked & ~state.mine) +
           kOpenSquare * count(unguarded);
  }
};

BTZERO_GAME(Baroj);

}  // namespace
}  // namespace btz
