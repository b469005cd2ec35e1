#include "nn/inference_gap.h"

#include <cmath>

namespace btz {

InferenceGap inferenceGap(const Game& game, std::span<const Position> positions, Evaluator& first,
                          Evaluator& second) {
  InferenceGap mean;
  const double share = 1 / static_cast<double>(positions.size());
  for (const Position& position : positions) {
    const auto evaluatedBy = [&](Evaluator& evaluator) {
      EvalRequest request;
      request.position = position;
      request.actions = game.legalActions(position);
      evaluator.evaluate(std::array{&request});
      return request;
    };
    const EvalRequest a = evaluatedBy(first);
    const EvalRequest b = evaluatedBy(second);
    mean.value += share * std::abs(a.value.expected() - b.value.expected());
    for (std::size_t i = 0; i < a.actions.size(); ++i) {
      mean.policy += share * std::abs(a.priors[i] - b.priors[i]) / 2;
    }
  }
  return mean;
}

}  // namespace btz
