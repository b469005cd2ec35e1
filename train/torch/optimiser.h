#pragma once

#include <string>
#include <vector>

#include <torch/nn/module.h>

#include "base/fork_join.h"
#include "train/learner_options.h"

namespace btz {

/// Shampoo, Muon, AdamW or SGD with momentum. LibTorch's own optimisers keep their state in a form
/// that changes with its version; here it is named tensors, which a checkpoint can hold for good.
class Optimiser {
 public:
  using NamedTensors = torch::OrderedDict<std::string, torch::Tensor>;

  /// Each replica's parameters. They share their values, and have gradients of their own. For a
  /// GPU it keeps its scalars in tensors, since reading one would wait for all queued work.
  Optimiser(const std::vector<NamedTensors>& replicas, const LearnerOptions& options,
            Device device);

  /// Applies the sum of the replicas' gradients, and clears them. `step` counts from 1.
  void update(std::uint64_t step, double rate, ForkJoin& threads);

  /// The tensors themselves, not copies.
  [[nodiscard]] NamedTensors state() const;

 private:
  struct Slot {
    std::string name;
    OptimiserKind rule;
    /// The first replica's, in whose gradient the others' are summed.
    torch::Tensor parameter;
    std::vector<torch::Tensor> ofOtherReplicas;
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
  void sumGradients(const Block& block) const;
  void updateStatistics(const Slot& slot, std::uint64_t step) const;
  void takeStep(const Block& block, std::uint64_t step, double rate) const;
  void shampoo(const Block& block, double rate) const;
  void muon(const Block& block, double rate) const;
  void adamW(const Block& block, std::uint64_t step, double rate) const;
  void sgd(const Block& block, double rate) const;

  LearnerOptions options_;
  Device device_;
  torch::Dtype productType_;
  std::vector<Slot> slots_;
  std::vector<Block> blocks_;
};

/// The matrix with the same singular vectors, and singular values brought near to 1.
torch::Tensor orthogonalised(const torch::Tensor& matrix, Device device);

}  // namespace btz
