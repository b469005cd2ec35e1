#include "train/torch/replicas.h"

#include "train/torch/thread_state.h"

namespace btz {
namespace {

/// Summing fewer numbers is too little work for a task.
constexpr std::int64_t kFewestPieceNumbers = 1 << 14;

/// One of `count` parts of a parameter's gradient, each of which lies together in memory.
struct Piece {
  std::size_t parameter;
  std::int64_t index;
  std::int64_t count;

  [[nodiscard]] torch::Tensor of(const torch::Tensor& whole, const torch::Tensor& layout) const {
    if (count == 1) return whole;
    const torch::IntArrayRef strides = layout.strides();
    const auto outermost = std::ranges::max_element(strides) - strides.begin();
    const std::int64_t size = whole.size(outermost);
    return whole.slice(outermost, size * index / count, size * (index + 1) / count);
  }
};

}  // namespace

Replicas::Replicas(const LearnerSpec& spec) : modules_(replicaCount(spec)) {
  useTorchThreads(1);
  for (ModulePointer& module : modules_) {
    withTorchSeed(spec.seed,
                  [&] { module = spec.family.makeModule(spec.game.shape(), spec.architecture); });
    module->to(torchDevice(spec.device));
    parameters_.push_back(module->parameters());
  }
  for (const std::vector<torch::Tensor>& others : std::span(parameters_).subspan(1)) {
    for (std::size_t index = 0; const torch::Tensor& own : others)
      own.set_data(parameters_[0][index++].detach());
  }
}

void Replicas::sumGradients(ForkJoin& threads) const {
  if (modules_.size() == 1) return;
  const std::vector<torch::Tensor>& first = parameters_[0];
  std::vector<Piece> pieces;
  for (std::size_t parameter = 0; parameter < first.size(); ++parameter) {
    if (!first[parameter].grad().defined()) continue;
    const auto count = std::clamp<std::int64_t>(first[parameter].numel() / kFewestPieceNumbers, 1,
                                                std::ssize(modules_));
    for (std::int64_t index = 0; index < count; ++index)
      pieces.push_back({parameter, index, count});
  }
  forEachWithoutAutograd(threads, pieces, [&](const Piece& piece) {
    const torch::Tensor& layout = first[piece.parameter];
    const torch::Tensor sum = piece.of(layout.grad(), layout);
    for (const std::vector<torch::Tensor>& others : std::span(parameters_).subspan(1)) {
      const torch::Tensor& gradient = others[piece.parameter].grad();
      if (gradient.defined()) sum.add_(piece.of(gradient, layout));
    }
  });
}

void Replicas::clearGradients() const {
  for (const std::vector<torch::Tensor>& parameters : parameters_) {
    for (const torch::Tensor& parameter : parameters) parameter.mutable_grad().reset();
  }
}

void Replicas::shareUsersBuffers() const {
  if (!modules_[0]->hasUsersBuffers()) return;
  const torch::NoGradGuard noGradients;
  const std::vector<torch::Tensor> first = modules_[0]->buffers();
  for (const ModulePointer& module : std::span(modules_).subspan(1)) {
    for (std::size_t index = 0; const torch::Tensor& own : module->buffers())
      own.copy_(first[index++]);
  }
}

}  // namespace btz
