#pragma once

#include "train/learner.h"
#include "train/torch/loss.h"
#include "train/torch/optimiser.h"

namespace btz {

/// The parts of the learner that a caller can replace. One that is left empty is the built-in one.
struct LearningMethod {
  /// Its gradient comes from autograd, also for a net that has a faster way for the usual loss.
  Loss loss;
  std::function<std::unique_ptr<Optimiser>(const NamedTensors& parameters)> makeOptimiser;
};

std::unique_ptr<Learner> torchLearner(const LearnerSpec& spec, const LearningMethod& method);

}  // namespace btz
