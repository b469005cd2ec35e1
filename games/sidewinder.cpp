#include "games/leap_game.h"

namespace btz {
namespace {

/// The hexagon lies in a square grid, as the cells whose file and rank are less than a side apart.
/// There, these point half left and half right; they add up to straight ahead.
constexpr std::array kSlides{directed(-1, 0), directed(1, 1)};

template <int kSide>
constexpr auto kSidewinderLeaps = [] {
  std::array<MoveKind, std::size_t{4} * (kSide - 1)> leaps{};
  for (int nth = 0; nth < std::ssize(leaps); ++nth) {
    const int length = nth / 2 + 1;
    leaps[nth] = directed(length * kSlides[nth % 2].files, length * kSlides[nth % 2].ranks);
  }
  return leaps;
}();

template <int kSide, class Bits>
struct Hexagon : LeapGame<Hexagon<kSide, Bits>, Bits, kSidewinderLeaps<kSide>> {
  using Base = LeapGame<Hexagon, Bits, kSidewinderLeaps<kSide>>;
  using Movers = Base::Movers;
  using State = Base::State;

  static constexpr int kWidth = 2 * kSide - 1;
  static constexpr Grid<Bits> kGrid{{.width = kWidth, .height = kWidth}};
  static constexpr Bits kGoal = bit<Bits>(kWidth * kWidth - kSide);
  static constexpr Bits kCells = [] {
    Bits cells = 0;
    for (Square square = 0; square < kWidth * kWidth; ++square) {
      const int apart = square % kWidth - square / kWidth;
      if (apart > -kSide && apart < kSide) cells |= bit<Bits>(square);
    }
    return cells;
  }();

  static inline const GameSpec kSpec{
      .name = kSide == 4 ? "sidewinder" : "sidewinder-5",
      .title = kSide == 4 ? "Sidewinder" : "Sidewinder, large board",
      .credit = "Dan Troyka, 2001",
      .rules =
          "Get a piece to the far corner of the hexagon, and you win.\n"
          "A piece slides any distance over empty cells, forward to the left or forward to the "
          "right, but never straight ahead.\n"
          "It may end its slide by taking the first enemy in its way.",
      .victory = "reached the far corner",
      .board = kGrid.size(),
      .cells = kCells,
      .drawnAs = Cells::Hexagons,
      .start = kSide == 4 ? "3ppp1/2ppp2/1ppp3/7/3PPP1/2PPP2/1PPP3 w"
                          : "4pppp1/3pppp2/2pppp3/1pppp4/9/4PPPP1/3PPPP2/2PPPP3/1PPPP4 w",
      .moves = {kSidewinderLeaps<kSide>.begin(), kSidewinderLeaps<kSide>.end()},
      .mirror = true,
      .sides = Sides::Opposite,
      .mayDraw = false,
      .shortMoves = true};

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "piece", state.mine, state.theirs);
  }

  static Square mirrorSquare(Square square) {
    const int fromMiddle = square % kWidth - (kSide - 1);
    return square - fromMiddle * (kWidth + 2);
  }

  /// Walks back from the targets, over empty cells, to the mover's pieces.
  static Movers slidingOnto(Bits targets, const State& state) {
    const Bits empty = kCells & ~(state.mine | state.theirs);
    Movers moves;
    std::array<Bits, 2> rays{targets, targets};
    for (std::size_t nth = 0; nth < moves.size(); nth += 2) {
      for (std::size_t way = 0; way < 2; ++way) {
        const Bits back = kGrid.shift(rays[way], -kSlides[way].files, -kSlides[way].ranks);
        moves[nth + way] = back & state.mine;
        rays[way] = back & empty;
      }
    }
    return moves;
  }

  static Verdict verdict(const State& state) { return Base::raceVerdict(state, kGoal); }
  static Movers movers(const State& state) { return slidingOnto(kCells & ~state.mine, state); }
  static Movers winningMovers(const State& state) { return slidingOnto(kGoal, state); }
  static State after(const State& state, Move move) {
    return Base::passed(Base::moved(state, move));
  }

  /// Where the pieces can slide to, and the first piece of either side in their way.
  static auto reachOf(auto& board, auto pieces, auto empty, int forward) {
    const auto along = [&](MoveKind way) {
      const auto onward = [&](auto from) {
        return board.shift(from, forward * way.files, forward * way.ranks);
      };
      auto reached = onward(pieces);
      for (int length = 2; length < kWidth; ++length) {
        reached = board.either(reached, onward(board.both(reached, empty)));
      }
      return reached;
    };
    const auto left = along(kSlides[0]);
    return board.either(left, along(kSlides[1]));
  }

  /// The pieces that are attacked, those that are defended, and the cells that only the mover
  /// reaches.
  static auto derivedPlanes(auto& board, const auto& sets) {
    const auto empty = board.complement(board.either(sets[0], sets[1]));
    const BySide pieces{sets[0], sets[1]};
    const auto mine = reachOf(board, sets[0], empty, 1);
    const auto theirs = reachOf(board, sets[1], empty, -1);
    return std::array{underFire(board, pieces, {mine, theirs}),
                      underFire(board, pieces, {theirs, mine}),
                      board.both(without(board, mine, theirs), empty)};
  }

  // Every slide gives up ground for good, so pieces at the back, which see the most, are worth
  // most.
  static constexpr int kTempo = 5;
  static constexpr int kPiece = 100;
  static constexpr int kReachedCell = 4;
  static constexpr int kDefended = 10;
  /// Only a piece in the corner can take an enemy on either edge that leads there.
  static constexpr int kKeeper = 50;

  static int standing(const State& state) {
    const Bits empty = kCells & ~(state.mine | state.theirs);
    const Bits reach = reachOf(kGrid, state.mine, empty, 1);
    return kPiece * count(state.mine) + kReachedCell * count(reach & empty) +
           kDefended * count(reach & state.mine) +
           kKeeper * count(state.mine & kGrid.rotated(kGoal));
  }
};

using Sidewinder = Hexagon<4, Bits64>;
using LargeSidewinder = Hexagon<5, Bits128>;
BTZERO_GAME(Sidewinder);
BTZERO_GAME(LargeSidewinder);

}  // namespace
}  // namespace btz
