// The baseline's knowledge of each game. `heuristicsFor(rules)` gives an object with:
//
//     int evaluate(state)          for the side to move; a piece is worth about 100
//     int urgency(state, action)   above zero for a move that must be played out before a position
//                                  can be judged; the higher, the sooner it should be tried
#pragma once

#include "alphabeta/heuristics/baroj.h"
#include "alphabeta/heuristics/bombardment.h"
#include "alphabeta/heuristics/breakthrough.h"
#include "alphabeta/heuristics/custom.h"
#include "alphabeta/heuristics/dualthru.h"
#include "alphabeta/heuristics/pawnographic.h"
#include "alphabeta/heuristics/sidewinder.h"
#include "alphabeta/heuristics/sortie.h"

namespace btz {

/// The evaluation after a move, for the side that makes it.
template <class Rules, class Heuristics>
int evaluateMove(const Rules& rules, const Heuristics& heuristics,
                 const typename Rules::State& state, Action action) {
  const typename Rules::State next = rules.after(state, action);
  return (next.mover == state.mover ? 1 : -1) * heuristics.evaluate(next);
}

}  // namespace btz
