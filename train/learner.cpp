#include "train/learner.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nn/growth.h"

namespace btz {
namespace {

constexpr int kValidationSamples = 1024;

int mostSamplesAtOnce(const LearnerSpec& spec) {
  constexpr double kMostCost = 8e9;
  // Batch norm needs a few samples to go by.
  constexpr double kFewestSamples = 16;
  if (spec.device == Device::Cuda) return spec.options.batch;
  const double cost =
      spec.family.size(spec.game.shape(), spec.architecture).weights * spec.family.inferenceCost;
  return static_cast<int>(
      std::min<double>(spec.options.batch, std::max(kFewestSamples, kMostCost / cost)));
}

}  // namespace

double learningRate(const LearnerOptions& options, std::uint64_t step, double shareSpent) {
  const double warmth = std::min(1.0, static_cast<double>(step) / std::max(options.warmupSteps, 1));
  double decay = std::max(0.0, shareSpent - options.decayFrom) / (1 - options.decayFrom);
  if (options.schedule == Schedule::Step && shareSpent >= options.decayFrom) {
    const double drops = std::min<double>(options.drops, 1 + std::floor(decay * options.drops));
    return options.rate * warmth * std::pow(options.finalRate, drops / options.drops);
  }
  if (options.schedule == Schedule::Cosine) decay = (1 - std::cos(std::numbers::pi * decay)) / 2;
  if (options.schedule == Schedule::Constant) decay = 0;
  return options.rate * warmth * std::lerp(1.0, options.finalRate, decay);
}

int replicaCount(const LearnerSpec& spec) {
  // A GPU takes a batch in parallel by itself, and batch norm needs two samples.
  return spec.device == Device::Cuda ? 1 : std::min(spec.options.replicas, spec.options.batch / 2);
}

int sliceSize(const LearnerSpec& spec) {
  const int replicas = replicaCount(spec);
  return std::min(mostSamplesAtOnce(spec), (spec.options.batch + replicas - 1) / replicas);
}

void Learner::growFrom(const Model& model) {
  startFrom(model.architecture == spec_.architecture ? model : grown(model, averaged()));
}

std::uint64_t Learner::stepsDue(const ReplayBuffer& buffer, const RunTotals& totals) const {
  return std::min<std::uint64_t>(spec_.options.maxSteps,
                                 buffer.allowance(totals.samplesLearned) / spec_.options.batch);
}

LearnerUpdate Learner::train(const GenerationPlan& plan, const ReplayBuffer& buffer,
                             ForkJoin& threads) {
  const Stopwatch watch;
  LearnerUpdate update{.stats = trainSteps(plan, buffer, threads), .state = state()};
  if (!allFinite(update.state)) throw Divergence();
  if (plan.totals.steps + update.stats.steps != plan.totals.candidateSteps) {
    update.candidate = averaged();
  }
  update.stats.seconds = watch.seconds() + threads.helpedSeconds();
  return update;
}

TrainStats Learner::trainSteps(const GenerationPlan& plan, const ReplayBuffer& buffer,
                               ForkJoin& threads) {
  const RunTotals& totals = plan.totals;
  const std::uint64_t due = stepsDue(buffer, totals);
  if (due == 0) return {};

  TrainStats stats;
  if (const SampleRange unseen = buffer.since(totals.firstUnseen); unseen.size() > 0) {
    buffer.fill(slices_[0], std::min(kValidationSamples, mostSamplesAtOnce(spec_)), unseen,
                Random(spec_.seed, Stream::Probe, totals.steps));
    stats.validation = validate(slices_[0]);
  }
  while (stats.steps < due) {
    const std::uint64_t step = totals.steps + stats.steps + 1;
    const double rate =
        learningRate(spec_.options, step - totals.stepsBeforeOptimiser, plan.shareSpent);
    const std::optional<Losses> losses =
        takeStep(buffer, step, rate, plan.deadline, threads, totals.stepsBeforeOptimiser);
    if (!losses) break;
    stats.rate = rate;
    const auto steps = static_cast<double>(++stats.steps);
    threads.setProgress(steps / static_cast<double>(due));
    for (const auto& [name, loss] : *losses)
      stats.losses[name] += (loss - stats.losses[name]) / steps;
  }
  stats.samples = stats.steps * spec_.options.batch;
  stats.cutShort = stats.steps < due;
  return stats;
}

std::optional<Losses> Learner::takeStep(const ReplayBuffer& buffer, std::uint64_t step, double rate,
                                        const Deadline& deadline, ForkJoin& threads,
                                        std::uint64_t stepsBeforeOptimiser) {
  const int batch = spec_.options.batch;
  const int replicas = replicaCount(spec_);
  const int slices = std::max(replicas, (batch + sliceSize(spec_) - 1) / sliceSize(spec_));
  std::vector<std::optional<Losses>> parts(slices);
  threads.forEach(replicas, [&](int replica) {
    for (int slice = replica; slice < slices && !deadline.reached(); slice += replicas) {
      const int size = (batch + slice) / slices;
      const Random random(spec_.seed, Stream::Batch,
                          step + (static_cast<std::uint64_t>(slice) << 48));
      buffer.fill(slices_[replica], size, buffer.window(), random);
      const double share = 1.0 * size / batch;
      Losses& losses = parts[slice].emplace(addGradient(replica, slices_[replica], share));
      for (auto& [name, loss] : losses) loss *= share;
    }
  });

  Losses mean;
  for (const std::optional<Losses>& part : parts) {
    if (!part) return std::nullopt;
    for (const auto& [name, loss] : *part) mean[name] += loss;
  }
  applyGradient(step - stepsBeforeOptimiser, rate, threads);
  return mean;
}

}  // namespace btz
