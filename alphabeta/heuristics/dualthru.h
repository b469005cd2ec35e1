#pragma once

#include "alphabeta/heuristics/breakthrough.h"
#include "core/rules/dualthru.h"

namespace btz {

/// In Dualthru, a pawn that has arrived is half of a win.
class DualthruHeuristics {
 public:
  using State = Dualthru::State;

  explicit DualthruHeuristics(const Dualthru& rules)
      : pawns_(rules),
        myGoal_(rules.grid().rank(rules.grid().size().height - 1)),
        theirGoal_(rules.grid().rank(0)) {}

  [[nodiscard]] int evaluate(const State& state) const {
    return pawns_.evaluate(state) +
           kArrival * (count(state.mine & myGoal_) - count(state.theirs & theirGoal_));
  }

  [[nodiscard]] int urgency(const State& state, Action action) const {
    return pawns_.urgency(state, action);
  }

 private:
  static constexpr int kArrival = 400;

  PawnHeuristics<Bits64> pawns_;
  Bits64 myGoal_;
  Bits64 theirGoal_;
};

inline DualthruHeuristics heuristicsFor(const Dualthru& rules) { return DualthruHeuristics(rules); }

}  // namespace btz
