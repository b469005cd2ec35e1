// The baseline's knowledge of each game: one overload a game.
#pragma once

#include "alphabeta/pawn_heuristics.h"
#include "core/rules/registry.h"

namespace btz {

template <class Bits>
PawnHeuristics<Bits> heuristicsFor(const Breakthrough<Bits>& rules) {
  return PawnHeuristics<Bits>(rules);
}

/// In Dualthru, a pawn that has arrived is half of a win.
class DualthruHeuristics : public PawnHeuristics<Bits64> {
 public:
  explicit DualthruHeuristics(const Dualthru& rules)
      : PawnHeuristics(rules),
        myGoal_(rules.grid().rank(rules.grid().size().height - 1)),
        theirGoal_(rules.grid().rank(0)) {}

  [[nodiscard]] int evaluate(const State& state) const {
    return PawnHeuristics::evaluate(state) +
           kArrival * (count(state.mine & myGoal_) - count(state.theirs & theirGoal_));
  }

 private:
  static constexpr int kArrival = 400;

  Bits64 myGoal_;
  Bits64 theirGoal_;
};

inline DualthruHeuristics heuristicsFor(const Dualthru& rules) { return DualthruHeuristics(rules); }

}  // namespace btz
