#pragma once

#include <optional>
#include <stdexcept>

#include "base/fork_join.h"
#include "nn/family.h"
#include "nn/loss.h"
#include "train/budget.h"
#include "train/learner_options.h"
#include "train/replay_buffer.h"

namespace btz {

/// What one generation's steps did.
struct TrainStats {
  std::uint64_t steps = 0;
  std::uint64_t samples = 0;
  /// The learning rate of the last step.
  double rate = 0;
  /// The mean over the steps.
  Losses losses;
  /// On the newest games, before learning from them: far above `losses`, the net is memorising.
  std::optional<Validation> validation;
  /// Added up over the threads.
  double seconds = 0;
  /// The deadline came before all steps that were due.
  bool cutShort = false;
};

/// What the learner gives in one generation.
struct LearnerUpdate {
  TrainStats stats;
  /// See `Learner::state`.
  Tensors state;
  /// The averaged weights, unless the gate has seen them already.
  std::optional<Model> candidate;
};

/// A loss or a weight is no longer a finite number.
class Divergence : public std::runtime_error {
 public:
  Divergence()
      : std::runtime_error(
            "training has diverged: a loss or a weight is not finite. The run is kept as it was "
            "before this generation; resume it with a lower learner.rate") {}
};

/// What to train, and how.
struct LearnerSpec {
  Game game;
  Family family;
  Architecture architecture;
  LearnerOptions options;
  /// It decides the first weights and the batches.
  std::uint64_t seed;
  Device device;
  /// For `Model::build`.
  std::string build;
};

/// The replicas that get a part of each batch.
int replicaCount(const LearnerSpec& spec);

/// The most samples that go through the net at once: a replica's part of the batch, but on a CPU no
/// more than take a second, since a run can stop only between slices.
int sliceSize(const LearnerSpec& spec);

/// A net that is being trained, with its optimiser and the moving average of its weights.
///
/// It is data-parallel. Replicas share the weights, and each has a gradient of its own, from fixed
/// slices of the batch. The gradients are summed in order, so threads do not change the result.
class Learner {
 public:
  explicit Learner(LearnerSpec spec)
      : spec_(std::move(spec)), slices_(replicaCount(spec_), TrainingBatch(spec_.game)) {}
  virtual ~Learner() = default;

  /// The steps that the next generation should take, which the cap on reuse may make none.
  [[nodiscard]] std::uint64_t stepsDue(const ReplayBuffer& buffer, const RunTotals& totals) const;

  /// Takes those steps, or as many as fit before the deadline. Throws Divergence.
  LearnerUpdate train(const GenerationPlan& plan, const ReplayBuffer& buffer, ForkJoin& threads);

  /// Adds to a replica's gradient that of a slice, which is that share of its batch. Different
  /// replicas may do so at once. Throws Divergence.
  virtual Losses addGradient(int replica, const TrainingBatch& slice, double share) = 0;
  /// Sums the replicas' gradients, takes the optimiser's step number `step`, counted from 1, and
  /// clears them. Throws Divergence.
  virtual void applyGradient(std::uint64_t step, double rate, ForkJoin& threads) = 0;

  /// Draws the batch of that step, and takes it. Nothing if the deadline came first; the run must
  /// then end, since a part of the gradient is left over. The optimiser does not count the first
  /// `stepsBeforeOptimiser`.
  std::optional<Losses> takeStep(const ReplayBuffer& buffer, std::uint64_t step, double rate,
                                 const Deadline& deadline, ForkJoin& threads,
                                 std::uint64_t stepsBeforeOptimiser = 0);

  /// Measures the loss without learning.
  virtual Validation validate(const TrainingBatch& batch) = 0;

  [[nodiscard]] virtual Model averaged() const = 0;

  /// Takes a model's weights in place of the random ones. Throws InputError if they do not fit.
  virtual void startFrom(const Model& model) = 0;
  /// The same for a model that may be smaller.
  void growFrom(const Model& model);

  /// All that `restore` needs to carry on exactly.
  [[nodiscard]] virtual Tensors state() const = 0;
  virtual void restore(const Tensors& state) = 0;

 protected:
  [[nodiscard]] const LearnerSpec& spec() const { return spec_; }

 private:
  TrainStats trainSteps(const GenerationPlan& plan, const ReplayBuffer& buffer, ForkJoin& threads);

  LearnerSpec spec_;
  /// One for each replica.
  std::vector<TrainingBatch> slices_;
};

/// The learning rate for step number `step`, counted from 1.
double learningRate(const LearnerOptions& options, std::uint64_t step, double shareSpent);

}  // namespace btz
