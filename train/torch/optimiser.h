#pragma once

#include <string>
#include <vector>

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
class BuiltInOptimiser final : public Optimiser {
 public:
  /// The work on each parameter is split into at most `mostBlocks` tasks.
  BuiltInOptimiser(const NamedTensors& parameters, const LearnerOptions& options, Device device,
                   int mostBlocks);

  void update(std::uint64_t step, double rate, ForkJoin& threads) override;
  [[nodiscard]] NamedTensors state() const override;

 private:
  struct Slot {
    std::string name;
    OptimiserKind rule;
    torch::Tensor parameter;
    torch::Tensor momentum;
    /// AdamW's mean square of the gradient.
    torch::Tensor variance;
    /// Shampoo's mean of gradient' * gradient, and the inverse of its square root.
    torch::Tensor covariance;
    torch::Tensor preconditioner;
  };

  /// Some rows of a parameter, which one thread updates.
  struct Block {
    std::size_t slot;
    /// Both are 0 for a parameter that is not split by rows.
    std::int64_t firstRow;
    std::int64_t endRow;

    [[nodiscard]] torch::Tensor of(const torch::Tensor& whole) const;
  };

  [[nodiscard]] torch::Tensor product(const torch::Tensor& left, const torch::Tensor& right) const;
  [[nodiscard]] torch::Tensor nesterovDirection(const Block& block) const;
  void updateStatistics(const Slot& slot, std::uint64_t step) const;
  void takeStep(const Block& block, std::uint64_t step, double rate) const;
  void shampoo(const Block& block, double rate) const;
  void muon(const Block& block, double rate) const;
  void adamW(const Block& block, std::uint64_t step, double rate) const;
  void sgd(const Block& block, double rate) const;

  LearnerOptions options_;
  torch::Dtype productType_;
  std::vector<Slot> slots_;
  std::vector<Block> blocks_;
};

/// The matrix with the same singular vectors, and singular values brought near to 1.
torch::Tensor orthogonalised(const torch::Tensor& matrix);

}  // namespace btz
