#pragma once

#include <vector>

#include "nn/aligned_array.h"
#include "nn/sparse/weights.h"

namespace btz {

/// A `sparse` model in integers. Every scale is worked out from the weights at hand, so there is no
/// range for training to outgrow.
struct QuantisedWeights {
  /// With a `coarseness`, no unit is finer than that share of its layer's typical weight, so that
  /// the integers take fewer bits to store.
  QuantisedWeights(const SparseWeights& layers, const GameShape& shape, float coarseness = 0);

  /// The hidden layer's, padded with zeros.
  std::size_t width;

  /// One row for each bit of `Features`.
  AlignedArray<std::int16_t> inputRows;
  AlignedArray<std::int16_t> inputBiases;
  /// What a sum of 1 stands for.
  float sumUnit;
  bool squared;

  /// The rows that read the hidden layer: one for each action, then the value head's, padded.
  AlignedArray<std::int8_t> headRows;
  /// For each of those rows, what a weight of 1 stands for.
  std::vector<float> headUnits;
  std::vector<float> headBiases;

  std::vector<float> valueOutWeights;
  float valueOutBias;
};

}  // namespace btz
