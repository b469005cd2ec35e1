#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "core/evaluator.h"
#include "train/batch.h"
#include "train/config/config.h"

namespace btz {

/// Means over a batch, in nats.
struct Losses {
  double policy = 0;
  double value = 0;
};

struct Assessment {
  Losses losses;
  /// Of the net's own policy.
  double policyEntropy = 0;
};

/// A loss or a weight is no longer a finite number.
class Divergence : public std::runtime_error {
 public:
  Divergence()
      : std::runtime_error(
            "training has diverged: a loss or a weight is not finite. The run is kept as it was "
            "before this generation; resume it with a lower learner.rate") {}
};

/// A net that is being trained, with its optimiser and the moving average of its weights.
class Learner {
 public:
  virtual ~Learner() = default;

  /// Takes the run's step number `step`, counted from 1. Throws Divergence.
  virtual Losses learn(const Batch& batch, std::uint64_t step, double rate) = 0;

  /// Changes nothing.
  virtual Assessment assess(const Batch& batch) = 0;

  [[nodiscard]] virtual Model averaged() const = 0;

  /// Takes a model's weights in place of the random ones. Throws InputError if they do not fit.
  virtual void startFrom(const Model& model) = 0;

  /// All that `restore` needs to carry on exactly.
  [[nodiscard]] virtual Tensors state() const = 0;
  virtual void restore(const Tensors& state) = 0;
};

/// What the loop needs from LibTorch, so that it builds and is tested without it.
struct Backend {
  std::function<std::unique_ptr<Learner>(const Config&)> makeLearner;
  std::function<std::shared_ptr<const Net>(const Model&)> makeNet;
};

}  // namespace btz
