#include <torch/nn/modules/linear.h>

#include "nn/sparse/floats/gradient.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

/// In the order in which they lie in memory.
std::span<float> numbersOf(const torch::Tensor& tensor) {
  return {tensor.data_ptr<float>(), static_cast<std::size_t>(tensor.numel())};
}

/// Reorders a tensor along one dimension as the mirror does.
torch::Tensor mirrored(const torch::Tensor& tensor, int dimension, Symmetry symmetry,
                       const Mirror& mirror) {
  if (symmetry == Symmetry::Unchanged) return tensor;
  if (symmetry == Symmetry::Paired) return swapPairs(tensor, dimension);
  return tensor.index_select(dimension,
                             symmetry == Symmetry::AsPlanes ? mirror.inputs : mirror.actions);
}

class SparseModule final : public PolicyValueModule {
 public:
  explicit SparseModule(std::vector<Layer> layers) : layers_(std::move(layers)) {
    for (const Layer& layer : layers_) {
      const auto linear =
          register_module(layer.name, torch::nn::Linear(layer.inputs, layer.outputs));
      // Column by column, so that the weights of one input lie together.
      if (layer.source == kPlanes)
        linear->weight.set_data(linear->weight.detach().t().contiguous().t());
      linears_.emplace(layer.name, linear);
    }
  }

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    const auto apply = [&](const Layer& layer, const torch::Tensor& input) {
      const torch::Tensor output = linears_.at(layer.name)(input);
      if (layer.activation != Activation::Linear) output.relu_();
      return layer.activation == Activation::SquaredRelu ? output.square() : output;
    };
    return forwardThrough(layers_, planes.flatten(1), apply);
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& planes) const override {
    const auto apply = [&](const Layer& layer, const OnnxGraph::Name& input) {
      OnnxGraph::Name output = graph.linear(input, layer.name);
      if (layer.activation != Activation::Linear) output = graph.relu(output);
      if (layer.activation == Activation::SquaredRelu)
        output = graph.apply("Mul", {output, output});
      return output;
    };
    return forwardThrough(layers_, graph.flatten(planes), apply);
  }

  std::optional<Validation> ownBackpropagation(const ListedSamples& samples,
                                               const LossWeights* weights) override {
    if (!linears_.at(kInputLayer)->weight.is_cpu()) return std::nullopt;
    const auto gradientOf = [&](const torch::Tensor& parameter) {
      if (weights == nullptr) return std::span<float>();
      if (!parameter.grad().defined()) parameter.mutable_grad() = torch::zeros_like(parameter);
      return numbersOf(parameter.grad());
    };
    std::vector<TrainedLayer> trained;
    trained.reserve(layers_.size());
    for (const Layer& layer : layers_) {
      const torch::nn::Linear& linear = linears_.at(layer.name);
      trained.push_back({layer, numbersOf(linear->weight), numbersOf(linear->bias),
                         gradientOf(linear->weight), gradientOf(linear->bias)});
    }
    return backpropagate(trained, samples, weights);
  }

  [[nodiscard]] torch::Tensor mirrorImage(const std::string& name, const torch::Tensor& parameter,
                                          const Mirror& mirror) const override {
    const auto hasUnpairedUnit = [](const Layer& layer) {
      return layer.symmetry == Symmetry::Paired && layer.outputs % 2 != 0;
    };
    if (std::ranges::any_of(layers_, hasUnpairedUnit)) return {};
    const Layer& layer = *findLayer(layers_, name.substr(0, name.find('.')));
    const auto byInputs = [&](const torch::Tensor& tensor, int dimension) {
      return mirrored(tensor, dimension, layer.inputSymmetry, mirror);
    };
    const auto byOutputs = [&](const torch::Tensor& tensor, int dimension) {
      return mirrored(tensor, dimension, layer.symmetry, mirror);
    };
    if (parameter.dim() == 1) return byOutputs(parameter, 0);
    // Reordering is much faster on a tensor that is contiguous.
    if (layer.source == kPlanes) return byOutputs(byInputs(parameter.t(), 0), 1).t();
    return byOutputs(byInputs(parameter, 1), 0);
  }

 private:
  std::vector<Layer> layers_;
  std::map<std::string, torch::nn::Linear> linears_;
};

}  // namespace

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture) {
  return std::make_shared<SparseModule>(sparseLayers(shape, architecture));
}

}  // namespace btz
