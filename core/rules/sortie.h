#pragma once

#include "core/rules/leap_game.h"
#include "core/rules/shapes.h"

namespace btz {

inline constexpr std::array<Leap, 3> kSortieLeaps{{{-1, 1}, {0, 1}, {1, 1}}};

/// The debris is `marked`.
class Sortie : public LeapGame<Sortie, Bits64, kSortieLeaps> {
 public:
  static constexpr About kAbout{
      .name = "sortie",
      .title = "Sortie",
      .credit = "Greg Schmidt, 2005",
      .rules =
          "Land a plane on the far rank, and you win.\n"
          "A plane flies one square forward, straight or diagonally. It may fly into an enemy: "
          "then both are lost, and their debris closes that square for good.\n"
          "A crash on the far rank wins nothing.",
      .piece = "plane",
      .obstacle = "debris"};
  static constexpr int kRawPlanes = 3;

  constexpr Sortie() : LeapGame({.width = 7, .height = 8}, 0x3fff) {}

  [[nodiscard]] constexpr Verdict result(const State& state) const {
    return raceResult(state, farRank());
  }

  [[nodiscard]] constexpr Movers movers(const State& state) const {
    return steppingOnto(grid().complement(state.mine | state.marked), state.mine);
  }

  [[nodiscard]] constexpr Movers winningMovers(const State& state) const {
    return steppingOnto(farRank() & ~(state.theirs | state.marked), state.mine);
  }

  [[nodiscard]] constexpr State passed(const State& state) const {
    State next = LeapGame::passed(state);
    next.marked = grid().rotated(state.marked);
    return next;
  }

  [[nodiscard]] constexpr State after(const State& state, Action action) const {
    const Step move = stepOf(action);
    const Bits64 crash = state.theirs & bit<Bits64>(move.to);
    State next = moved(state, move);
    next.mine ^= crash;
    next.marked |= crash;
    return passed(next);
  }

  [[nodiscard]] static constexpr std::array<Bits64, kRawPlanes> rawPlanes(const State& state) {
    return {state.mine, state.theirs, state.marked};
  }

  /// Also the planes that can crash now, and those that no enemy can ever meet.
  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    const BySide<Plane> planes{raw[0], raw[1]};
    const BySide<Plane> reach{stepAhead(algebra, raw[0], 1), stepAhead(algebra, raw[1], -1)};
    const BySide<Plane> beyond{algebra.complement(coneAhead(algebra, raw[0], 1)),
                               algebra.complement(coneAhead(algebra, raw[1], -1))};
    return std::array{raw[0], raw[1], raw[2], underFire(algebra, planes, reach),
                      underFire(algebra, planes, beyond)};
  }
};

}  // namespace btz
