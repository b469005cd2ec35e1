#include "nn/sparse/quantised_weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nn/sparse/kernels.h"

namespace btz {
namespace {

constexpr float kTiny = 1e-12F;

template <class Integer>
Integer rounded(float number) {
  return static_cast<Integer>(number + std::copysign(0.5F, number));
}

/// The finest unit at which no set of inputs can take a sum, rounding included, out of 16 bits.
float safeSumUnit(const LinearWeights& layer) {
  double widest = kTiny;
  for (int unit = 0; unit < layer.outputs; ++unit) {
    double positive = 0;
    double negative = 0;
    for (const float weight : layer.row(unit)) {
      positive += std::max(weight, 0.0F);
      negative -= std::min(weight, 0.0F);
    }
    widest = std::max(widest, std::abs(layer.biases[unit]) + std::max(positive, negative));
  }
  return static_cast<float>(widest / (INT16_MAX - layer.inputs));
}

float rootMeanSquare(const LinearWeights& layer) {
  const double squares =
      std::transform_reduce(layer.weights.begin(), layer.weights.end(), layer.weights.begin(), 0.0);
  return static_cast<float>(std::sqrt(squares / static_cast<double>(layer.weights.size())));
}

}  // namespace

QuantisedWeights::QuantisedWeights(const SparseWeights& layers, const GameShape& shape,
                                   float coarseness)
    : width(roundedUp(layers.input.outputs, kWidthStep)),
      inputRows(width * 64 * shape.featureWords()),
      inputBiases(width),
      sumUnit(std::max(safeSumUnit(layers.input), coarseness * rootMeanSquare(layers.input))),
      squared(layers.squared),
      headRows(width * (layers.policy.outputs + roundedUp(layers.valueHidden.outputs, kRowStep))),
      valueOutWeights(layers.valueOut.weights.begin(), layers.valueOut.weights.end()),
      valueOutBias(layers.valueOut.biases[0]) {
  const int squares = shape.board.squares();
  for (int input = 0; input < layers.input.inputs; ++input) {
    const int featureBit = input / squares * shape.wordsPerPlane() * 64 + input % squares;
    std::int16_t* row = inputRows.data() + featureBit * width;
    for (int unit = 0; unit < layers.input.outputs; ++unit) {
      row[unit] = rounded<std::int16_t>(layers.input.row(unit)[input] / sumUnit);
    }
  }
  std::ranges::transform(layers.input.biases, inputBiases.data(),
                         [&](float bias) { return rounded<std::int16_t>(bias / sumUnit); });

  // The value head has few weights, and an error there moves every value.
  for (const auto& [head, finest] :
       {std::pair(layers.policy, coarseness * rootMeanSquare(layers.policy)),
        std::pair(layers.valueHidden, 0.0F)}) {
    for (int output = 0; output < head.outputs; ++output) {
      float largest = kTiny;
      for (const float weight : head.row(output)) largest = std::max(largest, std::abs(weight));
      const float unit = std::max(largest / INT8_MAX, finest);
      std::ranges::transform(head.row(output), headRows.data() + headUnits.size() * width,
                             [&](float weight) { return rounded<std::int8_t>(weight / unit); });
      headUnits.push_back(unit);
      headBiases.push_back(head.biases[output]);
    }
  }
  valueOutWeights.resize(roundedUp(valueOutWeights.size(), kRowStep));
  headUnits.resize(layers.policy.outputs + valueOutWeights.size());
  headBiases.resize(headUnits.size());
}

}  // namespace btz
