// What the solver sees of a position without searching it. `lookAheadFor(rules)` gives an object
// whose `verdict(state)` is never a guess, and is a win only where some move leads to a verdict
// too. Its `fewestPlies(state, moverWins, surveyed)` is a lower bound on the length of a win in an
// unfinished game.
#pragma once

#include "games/breakthrough.h"

namespace btz {

/// Any game's own look ahead.
template <class Rules>
class SurveyLookAhead {
 public:
  explicit SurveyLookAhead(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] Verdict verdict(const typename Rules::State& state) const {
    ActionList unused;
    return rules_.survey(state, unused).verdict;
  }

  static int fewestPlies(const Rules::State& /*state*/, bool /*moverWins*/, Outlook /*surveyed*/) {
    return 1;
  }

 private:
  Rules rules_;
};

/// Breakthrough's races. A pawn that steps onto the rank before the goal must be taken at once, so
/// a run of such steps leaves the opponent no move of its own, however near its pawns are.
template <class Bits>
class RaceLookAhead {
 public:
  using State = Breakthrough<Bits>::State;

  explicit RaceLookAhead(const Breakthrough<Bits>& rules)
      : grid_(rules.grid()),
        home_(grid_.rank(0)),
        goal_(grid_.rotated(home_)),
        mySecondRank_(grid_.rank(1)),
        theirSecondRank_(grid_.rotated(mySecondRank_)) {}

  [[nodiscard]] Verdict verdict(const State& state) const {
    if ((state.theirs & home_) != 0 || state.mine == 0) return Verdict::Loss;
    if ((state.mine & (goal_ | theirSecondRank_)) != 0) return Verdict::Win;
    const Bits threats = state.theirs & mySecondRank_;
    if (threats == 0) {
      return forcesEntry(state.mine, state.theirs, kMostSteps) ? Verdict::Win : Verdict::Open;
    }
    const bool lost =
        moreThanOne(threats) ||
        winsAfterEveryCapture(grid_.rotated(state.theirs ^ threats), grid_.rotated(state.mine),
                              grid_.rotated(threats), kMostSteps);
    return lost ? Verdict::Loss : Verdict::Open;
  }

  [[nodiscard]] int fewestPlies(const State& state, bool moverWins, Outlook surveyed) const {
    const Square foremost = lowest(moverWins ? grid_.rotated(state.mine) : state.theirs);
    int steps = std::max(foremost / grid_.size().width, 1);
    // The survey sees every run to the goal within three plies.
    if (!surveyed.decided()) steps = std::max(steps, moverWins ? 3 : 2);
    const int captures = std::max(count(moverWins ? state.theirs : state.mine), 1);
    return 2 * std::min(steps, captures) - (moverWins ? 1 : 0);
  }

 private:
  /// Every order of the steps is tried, so on a wide board longer runs would cost too much.
  static constexpr int kMostSteps = 3;

  [[nodiscard]] bool forcesEntry(Bits attackers, Bits defenders, int steps) const {
    const Bits ahead = grid_.shift(attackers, 0, 1) & theirSecondRank_;
    if (ahead == 0 || steps == 0) return false;
    for (int files = -1; files <= 1; ++files) {
      Bits entries = files == 0 ? ahead & ~defenders : grid_.shift(ahead, files, 0);
      for (; entries != 0; entries &= entries - 1) {
        const Bits entry = entries & -entries;
        const Bits from = grid_.shift(entry, -files, -1);
        if (winsAfterEveryCapture(attackers ^ from, defenders & ~entry, entry, steps)) return true;
      }
    }
    return false;
  }

  /// `attackers` are all but the one on `entry`, one step from the goal.
  [[nodiscard]] bool winsAfterEveryCapture(Bits attackers, Bits defenders, Bits entry,
                                           int steps) const {
    Bits guards = defenders & attacksOf(grid_, entry, 1).once;
    for (; guards != 0; guards &= guards - 1) {
      if (!forcesEntry(attackers, (defenders & ~(guards & -guards)) | entry, steps - 1))
        return false;
    }
    return true;
  }

  Grid<Bits> grid_;
  Bits home_;
  Bits goal_;
  Bits mySecondRank_;
  Bits theirSecondRank_;
};

template <class Rules>
SurveyLookAhead<Rules> lookAheadFor(const Rules& rules) {
  return SurveyLookAhead<Rules>(rules);
}

template <class Bits>
RaceLookAhead<Bits> lookAheadFor(const Breakthrough<Bits>& rules) {
  return RaceLookAhead<Bits>(rules);
}

}  // namespace btz
