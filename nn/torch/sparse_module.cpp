#include <torch/nn/modules/linear.h>

#include "nn/torch/module.h"

namespace btz {
namespace {

/// The net that nn/sparse/ plays. Dense here: at a quarter of the inputs on, matrix products win.
class SparseModule final : public PolicyValueModule {
 public:
  SparseModule(const GameShape& shape, const Architecture& size)
      : input_(linear("input", shape.inputs(), size.hidden)),
        policy_(linear("policy", size.hidden, shape.actions())),
        valueHidden_(linear("value_hidden", size.hidden, size.valueHidden)),
        valueOut_(linear("value_out", size.valueHidden, 1)) {}

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    const torch::Tensor hidden = input_(planes.flatten(1)).relu_();
    return {.policy = policy_(hidden), .value = valueOut_(valueHidden_(hidden).relu_())};
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& planes) const override {
    const auto hidden = graph.relu(graph.linear(graph.flatten(planes), "input"));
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
};

}  // namespace

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture) {
  return std::make_shared<SparseModule>(shape, architecture);
}

}  // namespace btz
