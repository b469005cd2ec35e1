#pragma once

// What a net is told about pawns that capture diagonally, beyond where they stand. It could learn
// to count attackers and defenders, but a wide, shallow net learns that slowly.

#include <array>

#include "games/shapes.h"

namespace btz {

/// The squares that one side attacks at least once, and twice. `forward` is 1 or -1.
template <class Plane>
struct Attacks {
  Plane once;
  Plane twice;
};

template <class Algebra, class Plane>
constexpr Attacks<Plane> attacksOf(Algebra& algebra, Plane pawns, int forward) {
  const Plane left = algebra.shift(pawns, -1, forward);
  const Plane right = algebra.shift(pawns, 1, forward);
  return {.once = algebra.either(left, right), .twice = algebra.both(left, right)};
}

/// The pawns of either side that are attacked, and that are attacked more often than
/// defended; and for each side the squares that it can enter without losing the exchange there.
template <class Algebra, class Plane>
constexpr std::array<Plane, 4> pawnPlanes(Algebra& algebra, Plane mine, Plane theirs) {
  const auto outnumbering = [&](const Attacks<Plane>& more, const Attacks<Plane>& fewer) {
    const Plane byOne = without(algebra, more.once, fewer.once);
    return algebra.either(byOne, without(algebra, more.twice, fewer.twice));
  };
  const Attacks<Plane> myAttacks = attacksOf(algebra, mine, 1);
  const Attacks<Plane> theirAttacks = attacksOf(algebra, theirs, -1);
  const Plane myControl = outnumbering(myAttacks, theirAttacks);
  const Plane theirControl = outnumbering(theirAttacks, myAttacks);
  const Plane occupied = algebra.either(mine, theirs);

  // A straight step keeps all attackers of its square, and a diagonal one uses one up.
  const auto safeEntries = [&](Plane pawns, int forward, Plane friendly, Plane hostile) {
    const Plane ahead = algebra.shift(pawns, 0, forward);
    const Plane straight = without(algebra, ahead, algebra.either(occupied, hostile));
    return algebra.either(straight, without(algebra, friendly, pawns));
  };
  return {underFire(algebra, BySide<Plane>{mine, theirs}, {myAttacks.once, theirAttacks.once}),
          underFire(algebra, BySide<Plane>{mine, theirs}, {myControl, theirControl}),
          safeEntries(mine, 1, myControl, theirControl),
          safeEntries(theirs, -1, theirControl, myControl)};
}

/// For each side its guarded pawns, the squares that it attacks twice, and its pawns that have a
/// safe step.
template <class Algebra, class Plane>
constexpr std::array<Plane, 6> extraPawnPlanes(Algebra& algebra, Plane mine, Plane theirs) {
  const Attacks<Plane> myAttacks = attacksOf(algebra, mine, 1);
  const Attacks<Plane> theirAttacks = attacksOf(algebra, theirs, -1);
  const auto [attacked, outnumbered, myEntries, theirEntries] = pawnPlanes(algebra, mine, theirs);
  return {algebra.both(mine, myAttacks.once),
          algebra.both(theirs, theirAttacks.once),
          myAttacks.twice,
          theirAttacks.twice,
          algebra.both(mine, stepAhead(algebra, myEntries, -1)),
          algebra.both(theirs, stepAhead(algebra, theirEntries, 1))};
}

}  // namespace btz
