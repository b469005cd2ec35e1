#pragma once

#include <map>
#include <vector>

#include "nn/aligned_array.h"
#include "nn/sparse/declaration.h"

namespace btz {

/// A `sparse` net in integers. Every scale is worked out from the weights at hand, so there is no
/// range for training to outgrow.
struct QuantisedWeights {
  /// Each row is padded with zeros to a multiple of kRowStep.
  struct FloatLayer {
    std::vector<float> weights;
    std::vector<float> biases;
  };

  /// With a `coarseness`, no unit is finer than that share of its layer's typical weight, so that
  /// the integers take fewer bits to store.
  QuantisedWeights(const std::vector<LayerWeights>& layers, const GameShape& shape,
                   float coarseness = 0);

  /// The number of hidden units, padded to a multiple of kWidthStep.
  std::size_t width;

  /// One row for each bit of `Features`.
  AlignedArray<std::int16_t> inputRows;
  AlignedArray<std::int16_t> inputBiases;
  /// What a sum of 1 stands for.
  float sumUnit;
  bool squared;

  /// The rows of all layers that read the hidden units, each layer padded to a multiple of
  /// kRowStep. The policy is the first, with the rows of `GameShape::policyRows`.
  AlignedArray<std::int8_t> headRows;
  /// For each of those rows, what a weight of 1 stands for.
  std::vector<float> headUnits;
  std::vector<float> headBiases;
  /// Where each of those layers begins, by its name.
  std::map<std::string, std::size_t> firstRows;

  /// The layers after those, which are too small to repay quantising.
  std::map<std::string, FloatLayer> floatLayers;

 private:
  void quantiseInput(const LayerWeights& layer, const GameShape& shape);
  void quantisePolicy(LayerWeights policy, const LayerWeights* byClass, float coarseness);
  void quantiseHead(const LayerWeights& layer, float finestUnit);
};

}  // namespace btz
