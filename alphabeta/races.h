// What the solver sees of a position without searching it. `glanceFor(rules)` gives an object whose
// `verdict(state)` is never a guess, and is a win only where some move leads to a verdict too.
#pragma once

#include "core/rules/breakthrough.h"

namespace btz {

/// Any game's own look ahead.
template <class Rules>
class SurveyGlance {
 public:
  explicit SurveyGlance(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] Verdict verdict(const typename Rules::State& state) const {
    ActionList unused;
    return rules_.survey(state, unused).verdict;
  }

 private:
  Rules rules_;
};

/// Breakthrough's races. A pawn that steps onto the rank before the goal must be taken at once, so
/// a run of such steps leaves the opponent no move of its own, however near its pawns are.
template <class Bits>
class RaceGlance {
 public:
  using State = BasicPosition<Bits>;

  explicit RaceGlance(const Breakthrough<Bits>& rules)
      : grid_(rules.grid()),
        home_(grid_.rank(0)),
        goal_(grid_.rotated(home_)),
        myDoors_(grid_.rank(1)),
        theirDoors_(grid_.rotated(myDoors_)) {}

  [[nodiscard]] Verdict verdict(const State& state) const {
    if ((state.theirs & home_) != 0 || state.mine == 0) return Verdict::Loss;
    if ((state.mine & (goal_ | theirDoors_)) != 0) return Verdict::Win;
    const Bits threats = state.theirs & myDoors_;
    if (threats == 0) {
      return forcesEntry(state.mine, state.theirs, kMostSteps) ? Verdict::Win : Verdict::Open;
    }
    const bool lost =
        moreThanOne(threats) ||
        winsAfterEveryCapture(grid_.rotated(state.theirs ^ threats), grid_.rotated(state.mine),
                              grid_.rotated(threats), kMostSteps);
    return lost ? Verdict::Loss : Verdict::Open;
  }

 private:
  /// Every order of the steps is tried, so on a wide board longer runs would cost too much.
  static constexpr int kMostSteps = 3;

  [[nodiscard]] bool forcesEntry(Bits attackers, Bits defenders, int steps) const {
    const Bits ahead = grid_.shift(attackers, 0, 1) & theirDoors_;
    if (ahead == 0 || steps == 0) return false;
    for (int files = -1; files <= 1; ++files) {
      Bits doors = files == 0 ? ahead & ~defenders : grid_.shift(ahead, files, 0);
      for (; doors != 0; doors &= doors - 1) {
        const Bits door = doors & -doors;
        const Bits from = grid_.shift(door, -files, -1);
        if (winsAfterEveryCapture(attackers ^ from, defenders & ~door, door, steps)) return true;
      }
    }
    return false;
  }

  /// `attackers` are those beside the one that stands in the door.
  [[nodiscard]] bool winsAfterEveryCapture(Bits attackers, Bits defenders, Bits door,
                                           int steps) const {
    Bits guards = defenders & attacksOf(grid_, door, 1).once;
    for (; guards != 0; guards &= guards - 1) {
      if (!forcesEntry(attackers, (defenders & ~(guards & -guards)) | door, steps - 1))
        return false;
    }
    return true;
  }

  Grid<Bits> grid_;
  Bits home_;
  Bits goal_;
  Bits myDoors_;
  Bits theirDoors_;
};

template <class Rules>
SurveyGlance<Rules> glanceFor(const Rules& rules) {
  return SurveyGlance<Rules>(rules);
}

template <class Bits>
RaceGlance<Bits> glanceFor(const Breakthrough<Bits>& rules) {
  return RaceGlance<Bits>(rules);
}

}  // namespace btz
