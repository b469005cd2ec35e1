#include "train/lesson.h"

#include "nn/sparse/float_net.h"
#include "train/budget.h"

namespace btz {
namespace {

constexpr int kGapPositions = 16;

}  // namespace

std::uint64_t stepsDue(const Config& config, const ReplayBuffer& buffer, const Progress& progress) {
  return std::min<std::uint64_t>(config.learner.maxSteps,
                                 buffer.allowance(progress.samplesLearned) / config.learner.batch);
}

Lesson teach(Learner& learner, const Config& config, const ReplayBuffer& buffer,
             const Progress& progress, double shareSpent, const Cutoff& cutoff) {
  Lesson lesson;
  const std::uint64_t due = stepsDue(config, buffer, progress);
  if (due == 0) return lesson;

  Batch batch{Game(config.game)};
  const int size = config.learner.batch;
  if (const PositionRange unseen = buffer.since(progress.firstUnseen); unseen.size() > 0) {
    buffer.fill(batch, size, unseen, Random(config.seed, Stream::Probe, progress.steps));
    lesson.onUnseen = learner.assess(batch);
  }
  for (CutoffWatch watch(cutoff); lesson.steps < due && !watch.reached();) {
    const std::uint64_t step = progress.steps + ++lesson.steps;
    buffer.fill(batch, size, buffer.window(), Random(config.seed, Stream::Batch, step));
    lesson.rate = learningRate(config.learner, step, shareSpent);
    const Losses losses = learner.learn(batch, step, lesson.rate);
    const auto steps = static_cast<double>(lesson.steps);
    lesson.losses.policy += (losses.policy - lesson.losses.policy) / steps;
    lesson.losses.value += (losses.value - lesson.losses.value) / steps;
  }
  return lesson;
}

std::optional<Disagreement> quantisationGap(const Model& model, const Net& net,
                                            const ReplayBuffer& buffer, Random random) {
  const PositionRange window = buffer.window();
  if (model.architecture.family != kSparseFamily || window.size() == 0) return std::nullopt;
  std::array<Position, kGapPositions> positions;
  for (Position& position : positions) {
    position = buffer.at(window.first + random.below(window.size())).position;
  }
  return disagreement(model.game, positions, *net.evaluator(1), *floatSparseEvaluator(model));
}

}  // namespace btz
