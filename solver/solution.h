// What users ask of a solver, beyond who wins.
#pragma once

#include <functional>
#include <vector>

#include "solver/solver.h"

namespace btz {

/// Every legal move that keeps a position's result; none if it is lost.
struct BestMoves {
  Verdict verdict = Verdict::Loss;
  std::vector<Action> actions;
};

/// Nothing if the position after a move is left open.
std::optional<BestMoves> bestMoves(const Game& game, const Position& position,
                                   const std::function<Verdict(const Position&)>& verdictOf);

/// The same by a solver, which has these limits for each move.
std::optional<BestMoves> bestMoves(const Game& game, Solver& solver, const Position& position,
                                   const Solver::Limits& limits);

/// Moves that keep the result, against the hardest defences, to the end of the game or as far as
/// the limits allow. It need not be the quickest win.
std::vector<Action> mainLine(const Game& game, Solver& solver, const Position& position,
                             const Solver::Limits& limits);

}  // namespace btz
