#include <c10/core/InferenceMode.h>

#include "base/softmax.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

class TorchEvaluator final : public Evaluator {
 public:
  TorchEvaluator(const Game& game, PolicyValueModule& module, torch::Device device)
      : game_(game), module_(module), device_(device) {}

  void evaluate(std::span<EvalRequest* const> batch) override {
    // Each of our threads runs its own batches, which scales better than sharing one.
    useTorchThreads(1);
    const c10::InferenceMode noBookkeeping;
    const auto [policy, value] = module_.forward(planesOf(batch).to(device_));
    const torch::Tensor logits = policy.to(torch::kCPU);
    const torch::Tensor values = value.tanh().to(torch::kCPU);
    const auto logitOf = logits.accessor<float, 2>();
    const auto valueOf = values.accessor<float, 2>();
    for (std::int64_t row = 0; EvalRequest* request : batch) {
      for (std::size_t i = 0; i < request->actions.size(); ++i) {
        request->priors[i] = logitOf[row][request->actions[i]];
      }
      softmax(request->priors, request->actions.size(), request->sharpness);
      request->value = Value(valueOf[row++][0]);
    }
  }

 private:
  torch::Tensor planesOf(std::span<EvalRequest* const> batch) {
    const GameShape& shape = game_.shape();
    const std::size_t inputs = shape.inputs();
    planes_.resize(batch.size() * inputs);
    for (std::size_t row = 0; row < batch.size(); ++row) {
      game_.denseInput(batch[row]->position, std::span(planes_).subspan(row * inputs, inputs));
    }
    return viewOf(planes_,
                  {std::ssize(batch), shape.inputPlanes, shape.board.height, shape.board.width});
  }

  const Game& game_;
  PolicyValueModule& module_;
  torch::Device device_;
  std::vector<float> planes_;
};

class TorchNet final : public Net {
 public:
  TorchNet(const Model& model, Device device)
      : game_(model.game), device_(torchDevice(device)), module_(loadModule(model)) {
    module_->to(device_);
    module_->eval();
  }

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<TorchEvaluator>(game_, *module_, device_);
  }

  [[nodiscard]] int bestBatch() const override { return device_.is_cpu() ? 32 : 256; }

 private:
  Game game_;
  torch::Device device_;
  ModulePointer module_;
};

}  // namespace

std::unique_ptr<Net> torchNet(const Model& model, Device device) {
  useTorchThreads(1);
  return std::make_unique<TorchNet>(model, device);
}

}  // namespace btz
