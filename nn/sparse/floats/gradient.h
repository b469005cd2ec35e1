// Backpropagation for a `sparse` net. It reads only the rows of the inputs that are on and of the
// legal moves, and takes a few samples at a time through both passes, so that they stay in cache.
#pragma once

#include "nn/loss.h"
#include "nn/sparse/declaration.h"

namespace btz {

/// A layer's numbers, and where their gradient is added.
struct TrainedLayer : Layer {
  /// The input layer has one row for each input, and the others one for each output.
  std::span<const float> rows;
  std::span<const float> biases;
  std::span<float> rowGradients;
  std::span<float> biasGradients;
};

/// Adds the gradient of the weighted losses. Without weights, it only measures them. With `half`,
/// it reads rows as bfloat16 if their width allows, and thins out the smallest gradients.
Validation backpropagate(const std::vector<TrainedLayer>& layers, const ListedSamples& samples,
                         const LossWeights* weights, bool half = false);

}  // namespace btz
