// Sets of squares that several games ask for, in the algebra of core/planes.h. `forward` is 1 for
// the mover's pieces and -1 for the opponent's.
#pragma once

namespace btz {

template <class Algebra, class Plane>
constexpr Plane without(Algebra& algebra, Plane squares, Plane excluded) {
  return algebra.both(squares, algebra.complement(excluded));
}

/// With the squares to their left and right.
template <class Algebra, class Plane>
constexpr Plane widened(Algebra& algebra, Plane squares) {
  const Plane left = algebra.shift(squares, -1, 0);
  return algebra.either(algebra.either(squares, left), algebra.shift(squares, 1, 0));
}

/// One step forward, straight or diagonally.
template <class Algebra, class Plane>
constexpr Plane stepAhead(Algebra& algebra, Plane pieces, int forward) {
  return widened(algebra, algebra.shift(pieces, 0, forward));
}

/// With the eight squares around each.
template <class Algebra, class Plane>
constexpr Plane surroundings(Algebra& algebra, Plane squares) {
  const Plane row = widened(algebra, squares);
  const Plane above = algebra.either(row, algebra.shift(row, 0, 1));
  return algebra.either(above, algebra.shift(row, 0, -1));
}

/// All that the pieces could reach on an empty board of up to eight ranks.
template <class Algebra, class Plane>
constexpr Plane coneAhead(Algebra& algebra, Plane pieces, int forward) {
  Plane cone = stepAhead(algebra, pieces, forward);
  for (int steps = 2; steps < 8; ++steps) {
    cone = algebra.either(cone, stepAhead(algebra, cone, forward));
  }
  return cone;
}

/// A plane for the mover, and its like for the opponent.
template <class Plane>
struct BySide {
  Plane mine;
  Plane theirs;
};
template <class Plane>
BySide(Plane, Plane) -> BySide<Plane>;

/// The pieces of either side that stand on the other side's `squares`.
template <class Algebra, class Plane>
constexpr Plane underFire(Algebra& algebra, BySide<Plane> pieces, BySide<Plane> squares) {
  const Plane ofTheirs = algebra.both(pieces.theirs, squares.mine);
  return algebra.either(ofTheirs, algebra.both(pieces.mine, squares.theirs));
}

}  // namespace btz
