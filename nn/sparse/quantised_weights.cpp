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
float safeSumUnit(const LayerWeights& layer) {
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

float rootMeanSquare(const LayerWeights& layer) {
  const double squares =
      std::transform_reduce(layer.weights.begin(), layer.weights.end(), layer.weights.begin(), 0.0);
  return static_cast<float>(std::sqrt(squares / static_cast<double>(layer.weights.size())));
}

std::size_t headRowCount(const std::vector<LayerWeights>& layers) {
  std::size_t rows = 0;
  for (const Layer& layer : layers) {
    if (layer.source == kInputLayer) rows += roundedUp(layer.outputs, kRowStep);
  }
  return rows;
}

QuantisedWeights::FloatLayer paddedCopy(const LayerWeights& layer) {
  const std::size_t width = roundedUp(layer.inputs, kRowStep);
  std::vector<float> weights(width * layer.outputs);
  for (int output = 0; output < layer.outputs; ++output)
    std::ranges::copy(layer.row(output), &weights[output * width]);
  return {.weights = std::move(weights), .biases = {layer.biases.begin(), layer.biases.end()}};
}

}  // namespace

QuantisedWeights::QuantisedWeights(const std::vector<LayerWeights>& layers, const GameShape& shape,
                                   float coarseness)
    : width(roundedUp(layers[0].outputs, kWidthStep)),
      inputRows(width * 64 * shape.featureWords()),
      inputBiases(width),
      sumUnit(std::max(safeSumUnit(layers[0]), coarseness * rootMeanSquare(layers[0]))),
      squared(layers[0].activation == Activation::SquaredRelu),
      headRows(width * headRowCount(layers)) {
  quantiseInput(layers[0], shape);
  for (const LayerWeights& layer : std::span(layers).subspan(1)) {
    if (layer.name == kClassLayer) continue;
    if (layer.name == kPolicyLayer) {
      quantisePolicy(layer, findLayer(layers, kClassLayer), coarseness);
    } else if (layer.source == kInputLayer) {
      // The other heads have few weights, and an error there moves every answer.
      quantiseHead(layer, 0);
    } else {
      floatLayers[layer.name] = paddedCopy(layer);
    }
  }
}

void QuantisedWeights::quantiseInput(const LayerWeights& layer, const GameShape& shape) {
  const int squares = shape.board.squares();
  for (int input = 0; input < layer.inputs; ++input) {
    const int featureBit = input / squares * shape.wordsPerPlane() * 64 + input % squares;
    std::int16_t* row = inputRows.data() + featureBit * width;
    for (int unit = 0; unit < layer.outputs; ++unit) {
      row[unit] = rounded<std::int16_t>(layer.row(unit)[input] / sumUnit);
    }
  }
  std::ranges::transform(layer.biases, inputBiases.data(),
                         [&](float bias) { return rounded<std::int16_t>(bias / sumUnit); });
}

void QuantisedWeights::quantisePolicy(LayerWeights policy, const LayerWeights* byClass,
                                      float coarseness) {
  std::vector<float> weights;
  std::vector<float> biases;
  if (byClass != nullptr) {
    policy.outputs += byClass->outputs;
    weights.resize(policy.weights.size() + byClass->weights.size());
    biases.resize(policy.outputs);
    joinClasses(policy.weights, byClass->weights, weights.data());
    joinClasses(policy.biases, byClass->biases, biases.data());
    policy.weights = weights;
    policy.biases = biases;
  }
  quantiseHead(policy, coarseness * rootMeanSquare(policy));
}

void QuantisedWeights::quantiseHead(const LayerWeights& layer, float finestUnit) {
  firstRows[layer.name] = headUnits.size();
  for (int output = 0; output < layer.outputs; ++output) {
    float largest = kTiny;
    for (const float weight : layer.row(output)) largest = std::max(largest, std::abs(weight));
    const float unit = std::max(largest / INT8_MAX, finestUnit);
    std::ranges::transform(layer.row(output), headRows.data() + headUnits.size() * width,
                           [&](float weight) { return rounded<std::int8_t>(weight / unit); });
    headUnits.push_back(unit);
    headBiases.push_back(layer.biases[output]);
  }
  headUnits.resize(roundedUp(headUnits.size(), kRowStep));
  headBiases.resize(headUnits.size());
}

}  // namespace btz
