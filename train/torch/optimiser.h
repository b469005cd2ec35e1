#pragma once

#include <memory>
#include <string>

#include <torch/nn/module.h>

#include "base/fork_join.h"
#include "train/learner_options.h"

namespace btz {

using NamedTensors = torch::OrderedDict<std::string, torch::Tensor>;

/// The learner's step. It knows nothing of replicas.
class Optimiser {
 public:
  virtual ~Optimiser() = default;

  /// Moves the parameters that have a gradient. `step` counts from 1.
  virtual void update(std::uint64_t step, double rate, ForkJoin& threads) = 0;

  /// What a checkpoint keeps: the tensors themselves, which resuming overwrites in place.
  [[nodiscard]] virtual NamedTensors state() const = 0;
};

/// Shampoo, Muon, AdamW or SGD with momentum. LibTorch's own optimisers keep their state in a form
/// that changes with its version, which a checkpoint could not hold for good.
/// The work on each parameter is split into at most `mostBlocks` tasks.
std::unique_ptr<Optimiser> builtInOptimiser(const NamedTensors& parameters,
                                            const LearnerOptions& options, Device device,
                                            int mostBlocks);

/// The matrix with the same singular vectors, and singular values brought near to 1.
torch::Tensor orthogonalised(const torch::Tensor& matrix);

}  // namespace btz
