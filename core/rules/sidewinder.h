#pragma once

#include <type_traits>

#include "core/rules/leap_game.h"
#include "core/rules/shapes.h"

namespace btz {

/// The hexagon lies in a square grid, as the cells whose file and rank are less than a side apart.
/// There, these point half left and half right; they add up to straight ahead.
inline constexpr std::array<Leap, 2> kSlides{{{-1, 0}, {1, 1}}};

template <int kSide>
inline constexpr auto kSidewinderLeaps = [] {
  std::array<Leap, std::size_t{4} * (kSide - 1)> leaps{};
  for (int kind = 0; kind < std::ssize(leaps); ++kind) {
    const int length = kind / 2 + 1;
    leaps[kind] = {length * kSlides[kind % 2].files, length * kSlides[kind % 2].ranks};
  }
  return leaps;
}();

template <int kSide, class Bits = std::conditional_t<kSide <= 4, Bits64, Bits128>>
class Sidewinder : public LeapGame<Sidewinder<kSide, Bits>, Bits, kSidewinderLeaps<kSide>> {
  using Base = LeapGame<Sidewinder, Bits, kSidewinderLeaps<kSide>>;

 public:
  using Base::cells, Base::grid;
  using Movers = Base::Movers;
  using State = Base::State;

  static constexpr About kAbout{
      .name = kSide == 4 ? "sidewinder" : "sidewinder-5",
      .title = kSide == 4 ? "Sidewinder" : "Sidewinder, large board",
      .credit = "Dan Troyka, 2001",
      .rules =
          "Get a piece to the far corner of the hexagon, and you win.\n"
          "A piece slides any distance over empty cells, forward to the left or forward to the "
          "right, but never straight ahead.\n"
          "It may end its slide by taking the first enemy in its way.",
      .piece = "piece",
      .victory = "reached the far corner",
      .cells = Cells::Hexagons};

  static constexpr int kWidth = 2 * kSide - 1;
  static constexpr Square kGoal = kWidth * kWidth - kSide;

  constexpr Sidewinder()
      : Base({.width = kWidth, .height = kWidth}, cellsWhere([](int file, int rank) {
               return rank < kSide - 1 && file > rank && file - rank < kSide;
             }),
             cellsWhere(
                 [](int file, int rank) { return file - rank < kSide && rank - file < kSide; })) {}

  [[nodiscard]] constexpr Verdict result(const State& state) const {
    return this->raceResult(state, bit<Bits>(kGoal));
  }

  [[nodiscard]] constexpr Movers movers(const State& state) const {
    return slidingOnto(cells() & ~state.mine, state);
  }

  [[nodiscard]] constexpr Movers winningMovers(const State& state) const {
    return slidingOnto(bit<Bits>(kGoal), state);
  }

  [[nodiscard]] constexpr State after(const State& state, Action action) const {
    return this->passed(Base::moved(state, this->stepOf(action)));
  }

  static constexpr Leap mirroredLeap(Leap leap) { return {-leap.files, leap.ranks - leap.files}; }

  [[nodiscard]] static constexpr Bits mirroredSquares(Bits squares) {
    Bits image = 0;
    forEachSquare(squares, [&](Square square) {
      const int fromMiddle = square % kWidth - (kSide - 1);
      image |= bit<Bits>(square - fromMiddle * (kWidth + 2));
    });
    return image;
  }

  /// Where the pieces can slide to, and the first piece of either side in their way.
  template <class Algebra, class Plane>
  static constexpr Plane reachOf(Algebra& algebra, Plane pieces, Plane empty, int forward) {
    const auto along = [&](Leap slide) {
      const auto onward = [&](Plane from) {
        return algebra.shift(from, forward * slide.files, forward * slide.ranks);
      };
      Plane reached = onward(pieces);
      for (int length = 2; length < kWidth; ++length) {
        reached = algebra.either(reached, onward(algebra.both(reached, empty)));
      }
      return reached;
    };
    const Plane left = along(kSlides[0]);
    return algebra.either(left, along(kSlides[1]));
  }

  /// Also the pieces that are attacked, those that are defended, and the cells that only the
  /// mover reaches.
  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, 2>& raw) {
    const Plane empty = algebra.complement(algebra.either(raw[0], raw[1]));
    const BySide<Plane> pieces{raw[0], raw[1]};
    const Plane mine = reachOf(algebra, raw[0], empty, 1);
    const Plane theirs = reachOf(algebra, raw[1], empty, -1);
    return std::array{raw[0], raw[1], underFire(algebra, pieces, {mine, theirs}),
                      underFire(algebra, pieces, {theirs, mine}),
                      algebra.both(without(algebra, mine, theirs), empty)};
  }

 private:
  template <class Test>
  static constexpr Bits cellsWhere(const Test& holds) {
    Bits found = 0;
    for (Square square = 0; square < kWidth * kWidth; ++square) {
      if (holds(square % kWidth, square / kWidth)) found |= bit<Bits>(square);
    }
    return found;
  }

  /// Walks back from the targets, over empty cells, to the mover's pieces.
  [[nodiscard]] constexpr Movers slidingOnto(Bits targets, const State& state) const {
    const Bits empty = cells() & ~(state.mine | state.theirs);
    Movers moves;
    std::array<Bits, 2> rays{targets, targets};
    for (std::size_t kind = 0; kind < moves.size(); kind += 2) {
      for (std::size_t way = 0; way < 2; ++way) {
        const Bits back = grid().shift(rays[way], -kSlides[way].files, -kSlides[way].ranks);
        moves[kind + way] = back & state.mine;
        rays[way] = back & empty;
      }
    }
    return moves;
  }
};

}  // namespace btz
