#include <torch/nn/modules/linear.h>

#include "nn/move_classes.h"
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
  if (symmetry == Symmetry::AsPlanes) return tensor.index_select(dimension, mirror.inputs);
  // There may be a set of actions for each class.
  return tensor.unflatten(dimension, {-1, mirror.actions.numel()})
      .index_select(dimension + 1, mirror.actions)
      .flatten(dimension, dimension + 1);
}

class SparseModule final : public PolicyValueModule {
 public:
  SparseModule(const GameShape& shape, const Architecture& architecture)
      : shape_(shape), layers_(sparseLayers(shape, architecture)), classTerms_(classTerms(shape)) {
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
    Heads<torch::Tensor> heads = forwardThrough(layers_, planes.flatten(1), apply);
    if (const auto byClass = heads.auxiliary.extract(kClassLayer))
      heads.policy = heads.policy + ofOwnClass(byClass.mapped(), planes.flatten(1));
    return heads;
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& planes) const override {
    const auto apply = [&](const Layer& layer, const OnnxGraph::Name& input) {
      OnnxGraph::Name output = graph.linear(input, layer.name);
      if (layer.activation != Activation::Linear) output = graph.relu(output);
      if (layer.activation == Activation::SquaredRelu)
        output = graph.apply("Mul", {output, output});
      return output;
    };
    const OnnxGraph::Name inputs = graph.flatten(planes);
    Heads<OnnxGraph::Name> heads = forwardThrough(layers_, inputs, apply);
    heads.policy = withOwnClass(graph, heads, inputs);
    heads.auxiliary.erase(kClassLayer);
    return heads;
  }

  std::optional<Validation> ownBackpropagation(const ListedSamples& samples,
                                               const LossWeights* weights,
                                               Precision precision) override {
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
    return backpropagate(trained, samples, weights, precision != Precision::Single);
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
  /// From the class layer's outputs, each action's for the class that it is in: [batch, actions].
  [[nodiscard]] torch::Tensor ofOwnClass(const torch::Tensor& byClass,
                                         const torch::Tensor& inputs) const {
    torch::Tensor classes = torch::zeros({1}, inputs.options());
    for (const auto& [indices, factors] : classTerms_) {
      classes = classes + inputs.index_select(1, upload(torch::tensor(indices), inputs.device())) *
                              upload(torch::tensor(factors), inputs.device());
    }
    return torch::constant_pad_nd(byClass, {shape_.actions(), 0})
        .unflatten(1, {-1, shape_.actions()})
        .gather(1, classes.to(torch::kInt64).unsqueeze(1))
        .squeeze(1);
  }

  /// Adds the same to the policy, with only operators that OpenCV has too.
  OnnxGraph::Name withOwnClass(OnnxGraph& graph, const Heads<OnnxGraph::Name>& heads,
                               const OnnxGraph::Name& inputs) const {
    const std::int64_t actions = shape_.actions();
    const auto forEachAction = [&](int value) {
      return graph.constant({{1, actions}, std::vector(actions, static_cast<float>(value))});
    };
    OnnxGraph::Name classes;
    for (const auto& [indices, factors] : classTerms_) {
      const auto bits = graph.apply("Gather", {inputs, graph.integers(indices)}, {{"axis", 1}});
      const auto term = graph.apply("Mul", {bits, graph.constant({{1, actions}, factors})});
      classes = classes.empty() ? term : graph.apply("Add", {classes, term});
    }
    OnnxGraph::Name policy = heads.policy;
    for (int own = 1; own < shape_.moveClasses(); ++own) {
      const auto apart = graph.apply("Sub", {classes, forEachAction(own)});
      const auto isOwn =
          graph.relu(graph.apply("Sub", {forEachAction(1), graph.apply("Mul", {apart, apart})}));
      const auto logits =
          graph.slice(heads.auxiliary.at(kClassLayer), {1}, {(own - 1) * actions}, {own * actions});
      policy = graph.apply("Add", {policy, graph.apply("Mul", {isOwn, logits})});
    }
    return policy;
  }

  GameShape shape_;
  std::vector<Layer> layers_;
  std::vector<ClassTerm> classTerms_;
  std::map<std::string, torch::nn::Linear> linears_;
};

}  // namespace

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture) {
  return std::make_shared<SparseModule>(shape, architecture);
}

}  // namespace btz
