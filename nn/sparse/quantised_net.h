#pragma once

#include "core/evaluator.h"
#include "nn/sparse/kernels.h"
#include "nn/sparse/quantised_weights.h"

namespace btz {

/// A `sparse` net, played in integers with SIMD. An answer depends on its request alone: not on
/// the kernels, the batch, or what was asked before.
class QuantisedNet final : public Net {
 public:
  QuantisedNet(Game game, QuantisedWeights weights,
               const Kernels& kernels = availableKernels().front())
      : game_(std::move(game)), kernels_(kernels), weights_(std::move(weights)) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override;

  /// Nothing is shared across a batch, and one game's graph stays in the cache better than many.
  [[nodiscard]] int preferredBatchSize() const override { return 1; }

 private:
  Game game_;
  Kernels kernels_;
  QuantisedWeights weights_;
};

}  // namespace btz
