#include "train/diagnostics.h"

namespace btz {

std::optional<InferenceGap> quantisationGap(const Contender& candidate, const Family& family,
                                            const ReplayBuffer& buffer, Random random) {
  const SampleRange window = buffer.window();
  if (family.makeFloatEvaluator == nullptr || window.size() == 0) return std::nullopt;
  std::array<Position, 16> positions;
  for (Position& position : positions) {
    position = buffer.at(window.first + random.below(window.size())).position;
  }
  return inferenceGap(candidate.model.game, positions, *candidate.net->evaluator(1),
                      *family.makeFloatEvaluator(candidate.model));
}

SolvedTestSet solveTestSet(const Game& game, int positions, const Deadline& end, ThreadPool& pool) {
  constexpr std::uint64_t kSolverEffort = 50'000;
  const double seconds = (end.at - now()) / 10;
  return {game, positions, kSolverEffort, 0, pool, {.at = now() + seconds, .flag = end.flag}};
}

}  // namespace btz
