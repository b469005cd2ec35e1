#include "solver/solution.h"

namespace btz {

std::optional<BestMoves> bestMoves(const Game& game, const Position& position,
                                   const std::function<Verdict(const Position&)>& verdictOf) {
  BestMoves best;
  for (const Action action : game.legalActions(position)) {
    const Position next = game.after(position, action);
    const Verdict verdict = seenBy(position.mover, verdictOf(next), next.mover);
    if (verdict == Verdict::Open) return std::nullopt;
    if (signOf(verdict) > signOf(best.verdict)) best = {.verdict = verdict};
    if (verdict == best.verdict && verdict != Verdict::Loss) best.actions.push_back(action);
  }
  return best;
}

std::optional<BestMoves> bestMoves(const Game& game, Solver& solver, const Position& position,
                                   const Solver::Limits& limits) {
  return bestMoves(game, position,
                   [&](const Position& next) { return solver.prove(next, limits).verdict; });
}

std::vector<Action> mainLine(const Game& game, Solver& solver, const Position& position,
                             const Solver::Limits& limits) {
  Line line(position);
  while (const std::optional<Action> action = solver.prove(line.position(), limits).action) {
    line.play(game, *action);
  }
  return line.actions();
}

}  // namespace btz
