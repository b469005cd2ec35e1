// The `sparse` family:
//
//     hidden = relu(input(planes))^2, or without the square
//     policy = policy(hidden)
//     value  = tanh(value_out(relu(value_hidden(hidden))))
//
// Few inputs are on, and few of them change from one position to the next, so the first layer is
// a handful of additions. Only the policy rows of the moves in question are computed.
#pragma once

#include <cstdint>
#include <span>

#include "nn/model.h"

namespace btz {

/// A fully connected layer of a model, laid out as PyTorch does: one row for each output.
struct LinearWeights {
  int outputs;
  int inputs;
  std::span<const float> weights;
  std::span<const float> biases;

  [[nodiscard]] std::span<const float> row(int output) const {
    return weights.subspan(static_cast<std::size_t>(output) * inputs, inputs);
  }
};

/// A view of a model's tensors, with their shapes checked. It must not outlive the model.
struct SparseWeights {
  explicit SparseWeights(const Model& model);

  LinearWeights input;
  LinearWeights policy;
  LinearWeights valueHidden;
  LinearWeights valueOut;
  bool squared;
};

/// A `sparse` model of uniform noise, the same on every platform: for benchmarks and tests.
Model randomSparseModel(const Game& game, int hidden, int valueHidden, std::uint64_t seed);

}  // namespace btz
