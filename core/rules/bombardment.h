#pragma once

#include "core/rules/leap_game.h"
#include "core/rules/shapes.h"

namespace btz {

inline constexpr std::array<Leap, 4> kBombardmentLeaps{{{-1, 1}, {0, 1}, {1, 1}, {0, 0}}};

class Bombardment : public LeapGame<Bombardment, Bits64, kBombardmentLeaps> {
 public:
  static constexpr About kAbout{
      .name = "bombardment",
      .title = "Bombardment",
      .credit = "Chris Huntoon, 2003",
      .rules =
          "Get a missile to the far rank, or destroy all of the other side's, and you win.\n"
          "A missile moves one square forward, straight or diagonally, to an empty square. Instead "
          "it may explode, which destroys it and all on the eight squares around it, friends too.\n"
          "An explosion that empties the board wins. One that leaves only enemies loses.",
      .piece = "missile",
      .specialMove = "Explode"};

  constexpr Bombardment() : LeapGame({.width = 8, .height = 8}, 0xffff) {}

  [[nodiscard]] constexpr Verdict result(const State& state) const {
    if (state.mine == 0) return Verdict::Loss;
    return state.theirs == 0 ? Verdict::Win : raceResult(state, farRank());
  }

  [[nodiscard]] constexpr Movers movers(const State& state) const {
    Movers moves = steppingOnto(~(state.mine | state.theirs), state.mine);
    moves.back() = state.mine;
    return moves;
  }

  [[nodiscard]] constexpr Movers winningMovers(const State& state) const {
    Movers moves = steppingOnto(farRank() & ~state.theirs, state.mine);
    Bits64& nextToAll = moves.back() = state.mine;
    for (Bits64 enemies = state.theirs; enemies != 0 && nextToAll != 0; enemies &= enemies - 1) {
      nextToAll &= blast(lowest(enemies));
    }
    return moves;
  }

  [[nodiscard]] constexpr Bits64 blast(Square centre) const {
    return surroundings(grid(), bit<Bits64>(centre));
  }

  [[nodiscard]] constexpr State after(State state, Action action) const {
    const Step move = stepOf(action);
    if (move.from != move.to) return passed(moved(state, move));
    state.mine &= ~blast(move.from);
    state.theirs &= ~blast(move.from);
    return passed(state);
  }

  /// Also the missiles that are in an enemy's blast, and those that are a step from it.
  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    const BySide<Plane> missiles{raw[0], raw[1]};
    const BySide<Plane> blasts{surroundings(algebra, raw[0]), surroundings(algebra, raw[1])};
    const BySide<Plane> next{stepAhead(algebra, blasts.mine, 1),
                             stepAhead(algebra, blasts.theirs, -1)};
    return std::array{raw[0], raw[1], underFire(algebra, missiles, blasts),
                      underFire(algebra, missiles, next)};
  }
};

}  // namespace btz
