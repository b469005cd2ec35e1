#pragma once

#include "nn/torch/module.h"
#include "train/learner.h"

namespace btz {

/// Modules that share the first's parameters. Each has its own gradients, and its own buffers, of
/// which only the first's are kept.
class Replicas {
 public:
  explicit Replicas(const LearnerSpec& spec);

  PolicyValueModule& operator[](int replica) const { return *modules_[replica]; }

  /// Adds the others' gradients to the first's, in order.
  void sumGradients(ForkJoin& threads) const;
  void clearGradients() const;

  /// Copies the first's to the others. Unlike running statistics, they may bear on the gradient.
  void shareUsersBuffers() const;

 private:
  std::vector<ModulePointer> modules_;
  /// The parameters of each replica.
  std::vector<std::vector<torch::Tensor>> parameters_;
};

}  // namespace btz
