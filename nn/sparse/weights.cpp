#include "nn/sparse/weights.h"

#include <cmath>

#include "base/random.h"

namespace btz {

std::vector<LayerWeights> sparseWeights(const Model& model) {
  return withWeights(sparseLayers(model.game.shape(), model.architecture),
                     [&](const std::string& name, const Shape& shape) {
                       return std::span(model.weight(name, shape));
                     });
}

std::shared_ptr<const Net> quantisedNet(const Model& model, const Kernels& kernels) {
  return std::make_shared<QuantisedNet>(
      model.game, QuantisedWeights(sparseWeights(model), model.game.shape()), kernels);
}

Model randomSparseModel(const Game& game, int hidden, int valueHidden, std::uint64_t seed) {
  Model model{.game = game,
              .architecture = {.family = kSparseFamily,
                               .hidden = hidden,
                               .valueHidden = valueHidden,
                               .blocks = 1,
                               .channels = 1,
                               .extraPlanes = game.extraPlanes(),
                               .moveClasses = game.shape().moveClasses()},
              .weights = {}};
  Random random(seed);
  for (const Layer& layer : sparseLayers(game.shape(), model.architecture)) {
    // This makes priors about as uneven as a trained net's, so that searches have a like shape.
    const float gain = layer.name == kInputLayer || layer.name == kPolicyLayer ? 4 : 1;
    const auto noise = [&](int size) {
      std::vector<float> values(size);
      const float bound = gain / std::sqrt(static_cast<float>(layer.inputs));
      for (float& value : values) value = (2 * random.uniform() - 1) * bound;
      return values;
    };
    model.weights[layer.name + ".weight"] = {.shape = {layer.outputs, layer.inputs},
                                             .values = noise(layer.outputs * layer.inputs)};
    model.weights[layer.name + ".bias"] = {.shape = {layer.outputs},
                                           .values = noise(layer.outputs)};
  }
  return model;
}

}  // namespace btz
