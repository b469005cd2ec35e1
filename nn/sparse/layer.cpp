#include "nn/sparse/layer.h"

namespace btz {

std::vector<Layer> connected(int planeInputs, const std::vector<Layer>& declared) {
  std::vector<Layer> layers;
  for (Layer layer : declared) {
    if (layer.source == kPlanes) {
      layer.inputs = planeInputs;
    } else if (const Layer* source = findLayer(layers, layer.source)) {
      layer.inputs = source->outputs;
      layer.inputSymmetry = source->symmetry;
    }
    if (layer.inputs > 0 && layer.outputs > 0) layers.push_back(std::move(layer));
  }
  return layers;
}

std::vector<LayerWeights> withWeights(const std::vector<Layer>& layers,
                                      const TensorLookup& tensor) {
  std::vector<LayerWeights> weights;
  weights.reserve(layers.size());
  for (const Layer& layer : layers) {
    weights.push_back({layer, tensor(layer.name + ".weight", {layer.outputs, layer.inputs}),
                       tensor(layer.name + ".bias", {layer.outputs})});
  }
  return weights;
}

}  // namespace btz
