#include <torch/nn/modules/linear.h>

#include "nn/sparse/gradient.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

/// In the order in which they lie in memory.
std::span<float> numbersOf(const torch::Tensor& tensor) {
  return {tensor.data_ptr<float>(), static_cast<std::size_t>(tensor.numel())};
}

/// The net that nn/sparse/ plays.
class SparseModule final : public PolicyValueModule {
 public:
  SparseModule(const GameShape& shape, const Architecture& size)
      : input_(linear("input", shape.inputs(), size.hidden)),
        policy_(linear("policy", size.hidden, shape.actions())),
        valueHidden_(linear("value_hidden", size.hidden, size.valueHidden)),
        valueOut_(linear("value_out", size.valueHidden, 1)),
        squared_(size.squared) {
    // Column by column, so that the weights of one input lie together.
    input_->weight.set_data(input_->weight.detach().t().contiguous().t());
  }

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    const torch::Tensor root = input_(planes.flatten(1)).relu_();
    const torch::Tensor hidden = squared_ ? root.square() : root;
    return {.policy = policy_(hidden), .value = valueOut_(valueHidden_(hidden).relu_())};
  }

  std::optional<Validation> ownBackpropagation(const ListedSamples& samples,
                                               const LossWeights* weights) override {
    if (!input_->weight.is_cpu()) return std::nullopt;
    const auto gradientOf = [&](const torch::Tensor& parameter) {
      if (weights == nullptr) return std::span<float>();
      if (!parameter.grad().defined()) parameter.mutable_grad() = torch::zeros_like(parameter);
      return numbersOf(parameter.grad());
    };
    const auto trained = [&](const torch::nn::Linear& layer) {
      return TrainedLayer{.rows = numbersOf(layer->weight),
                          .biases = numbersOf(layer->bias),
                          .rowGradients = gradientOf(layer->weight),
                          .biasGradients = gradientOf(layer->bias)};
    };
    return backpropagate({.input = trained(input_),
                          .policy = trained(policy_),
                          .valueHidden = trained(valueHidden_),
                          .valueOut = trained(valueOut_),
                          .squared = squared_},
                         samples, weights);
  }

  [[nodiscard]] torch::Tensor mirrorImage(const std::string& name, const torch::Tensor& parameter,
                                          const Mirror& mirror) const override {
    if (input_->bias.numel() % 2 != 0 || valueHidden_->bias.numel() % 2 != 0) return {};
    if (name == "input.weight")
      return swapPairs(parameter.t().index_select(0, mirror.inputs), 1).t();
    torch::Tensor image = parameter.dim() == 2 ? swapPairs(parameter, 1) : parameter;
    if (name.starts_with("policy.")) return image.index_select(0, mirror.actions);
    return swapPairs(image, 0);
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& planes) const override {
    const auto root = graph.relu(graph.linear(graph.flatten(planes), "input"));
    const auto hidden = squared_ ? graph.apply("Mul", {root, root}) : root;
    return {.policy = graph.linear(hidden, "policy"),
            .value = graph.linear(graph.relu(graph.linear(hidden, "value_hidden")), "value_out")};
  }

 private:
  torch::nn::Linear linear(const std::string& name, int inputs, int outputs) {
    return register_module(name, torch::nn::Linear(inputs, outputs));
  }

  torch::nn::Linear input_;
  torch::nn::Linear policy_;
  torch::nn::Linear valueHidden_;
  torch::nn::Linear valueOut_;
  bool squared_;
};

}  // namespace

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture) {
  return std::make_shared<SparseModule>(shape, architecture);
}

}  // namespace btz
