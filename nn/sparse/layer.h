// A net of fully connected layers as data, so that what is done to all layers is written once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "nn/heads.h"

namespace btz {

/// The names of a net's input, and of the layers whose outputs are its policy and its value.
inline constexpr const char* kPlanes = "planes";
inline constexpr const char* kPolicyLayer = "policy";
inline constexpr const char* kValueLayer = "value_out";

enum class Activation : std::uint8_t { Linear, Relu, SquaredRelu };

/// How a layer's inputs or outputs change places when the board is mirrored. Paired units swap with
/// those half a layer away.
enum class Symmetry : std::uint8_t { Unchanged, Paired, AsPlanes, AsActions };

/// Its tensors are NAME.weight, of [outputs, inputs], and NAME.bias, as in PyTorch.
struct Layer {
  std::string name;
  /// The earlier layer that it reads, or kPlanes.
  std::string source;
  int outputs;
  Activation activation;
  Symmetry symmetry;

  // These follow from the source; see `connected`.
  int inputs = 0;
  Symmetry inputSymmetry = Symmetry::AsPlanes;
};

/// Fills in each layer's inputs. A layer without outputs is left out, and so is all that reads it.
std::vector<Layer> connected(int planeInputs, const std::vector<Layer>& declared);

/// A layer with a view of its numbers.
struct LayerWeights : Layer {
  std::span<const float> weights;
  std::span<const float> biases;

  [[nodiscard]] std::span<const float> row(int output) const {
    return weights.subspan(static_cast<std::size_t>(output) * inputs, inputs);
  }
};

/// Gives the numbers of the tensor of that name, which must have that shape.
using TensorLookup = std::function<std::span<const float>(const std::string& name,
                                                          const std::vector<std::int64_t>& shape)>;

std::vector<LayerWeights> withWeights(const std::vector<Layer>& layers, const TensorLookup& tensor);

/// Null if there is none.
template <class AnyLayer>
const AnyLayer* findLayer(const std::vector<AnyLayer>& layers, std::string_view name) {
  const auto found = std::ranges::find(layers, name, &Layer::name);
  return found != layers.end() ? &*found : nullptr;
}

/// The forward pass on any kind of array. apply(layer, input) gives a layer's activated output.
template <class AnyLayer, class Array, class Apply>
Heads<Array> forwardThrough(const std::vector<AnyLayer>& layers, const Array& planes,
                            const Apply& apply) {
  std::map<std::string, Array> outputs{{kPlanes, planes}};
  for (const AnyLayer& layer : layers)
    outputs.emplace(layer.name, apply(layer, outputs.at(layer.source)));
  for (const AnyLayer& layer : layers) outputs.erase(layer.source);
  return {.policy = std::move(outputs.extract(kPolicyLayer).mapped()),
          .value = std::move(outputs.extract(kValueLayer).mapped()),
          .auxiliary = std::move(outputs)};
}

}  // namespace btz
