#include "train/torch/torch_learner.h"

#include <torch/utils.h>

#include "base/input_error.h"
#include "nn/torch/module.h"
#include "train/torch/mirror_tie.h"
#include "train/torch/optimiser.h"
#include "train/torch/thread_state.h"

namespace btz {
namespace {

ModulePointer seededModule(const LearnerSpec& spec, torch::Device device) {
  useTorchThreads(1);
  torch::manual_seed(spec.seed);
  ModulePointer module = spec.family.makeModule(spec.game.shape(), spec.architecture);
  module->to(device);
  return module;
}

/// The numbers of the input planes that are worked out from others.
std::vector<int> derivedPlanesOf(const Game& game) {
  const PlaneProgram program = game.planeProgram();
  std::vector<int> planes;
  for (int plane = 0; plane < std::ssize(program.outputs); ++plane) {
    const PlaneProgram::Instruction& last = program.instructions[program.outputs[plane]];
    if (last.operation != PlaneProgram::Operation::Raw) planes.push_back(plane);
  }
  return planes;
}

void requireReadsPlanes(const Optimiser::NamedTensors::Item& weight, const GameShape& shape) {
  const std::int64_t inputs = weight->dim() > 1 ? weight->size(1) : 0;
  if (inputs == shape.inputs() || inputs == shape.inputPlanes) return;
  throw InputError(
      "learner.derived_planes can be false only if the net's first parameter is a linear layer or "
      "a convolution on the planes, and \"{}\" is neither",
      weight.key());
}

/// Modules that share the first's parameters. Each has its own gradients, and its own running
/// statistics, of which only the first's are kept.
std::vector<ModulePointer> makeReplicas(const LearnerSpec& spec, torch::Device device) {
  std::vector<ModulePointer> replicas{seededModule(spec, device)};
  const std::vector<torch::Tensor> shared = replicas[0]->parameters();
  while (std::ssize(replicas) < replicaCount(spec)) {
    replicas.push_back(spec.family.makeModule(spec.game.shape(), spec.architecture));
    for (std::size_t index = 0; const torch::Tensor& own : replicas.back()->parameters()) {
      own.set_data(shared[index++].detach());
    }
  }
  return replicas;
}

std::vector<Optimiser::NamedTensors> parametersOf(const std::vector<ModulePointer>& replicas) {
  std::vector<Optimiser::NamedTensors> parameters;
  parameters.reserve(replicas.size());
  for (const ModulePointer& replica : replicas) parameters.push_back(replica->named_parameters());
  return parameters;
}

class TorchLearner final : public Learner {
 public:
  explicit TorchLearner(const LearnerSpec& given)
      : Learner(given),
        device_(torchDevice(given.device)),
        replicas_(makeReplicas(given, device_)),
        mirrorTie_(spec().game, *replicas_[0], spec().options.mirrorTie),
        optimiser_(parametersOf(replicas_), spec().options, spec().device),
        weights_(replicas_[0]->weights()) {
    if (!spec().options.derivedPlanes) {
      requireReadsPlanes(weights_.front(), spec().game.shape());
      ignoredPlanes_ = derivedPlanesOf(spec().game);
    }
    zeroIgnoredPlanes(firstLayer());
    state_ = optimiser_.state();
    for (const auto& weight : weights_) {
      averages_.insert(weight.key(), weight.value().detach().clone());
      state_.insert("net." + weight.key(), weight.value());
      state_.insert("average." + weight.key(), averages_[weight.key()]);
    }
  }

  Losses addGradient(int replica, const TrainingBatch& slice, double share) override {
    const auto threadState = enterLearning();
    PolicyValueModule& module = *replicas_[replica];
    module.train();
    const LossWeights weights{.policy = static_cast<float>(share),
                              .value = static_cast<float>(share * spec().options.valueWeight)};
    const std::optional<Validation> own = module.ownBackpropagation(slice.listed(), &weights);
    const Losses losses = own ? own->losses : backward(forward(module, slice), weights);
    if (!std::isfinite(losses.policy + losses.value)) throw Divergence();
    mirrorTie_.tieGradient(module);
    if (!ignoredPlanes_.empty()) zeroIgnoredPlanes(module.parameters().front().grad());
    return losses;
  }

  void applyGradient(std::uint64_t step, double rate, ForkJoin& threads) override {
    // For a GPU, more threads would only take turns to launch its kernels.
    ForkJoin alone;
    optimiser_.update(step, rate, device_.is_cpu() ? threads : alone);
    const auto threadState = enterLearning();
    zeroIgnoredPlanes(firstLayer());
    updateAverages(step);
  }

  Validation validate(const TrainingBatch& batch) override {
    const torch::NoGradGuard noGradients;
    const auto threadState = enterLearning();
    replicas_[0]->eval();
    if (const auto own = replicas_[0]->ownBackpropagation(batch.listed(), nullptr)) return *own;
    const ForwardPass pass = forward(*replicas_[0], batch);
    const torch::Tensor entropy = -(pass.logPolicy.softmax(1) * pass.logPolicy).sum(1).mean();
    return {.losses = pass.losses(), .policyEntropy = entropy.item<double>()};
  }

  [[nodiscard]] Model averaged() const override {
    return {.game = spec().game, .architecture = spec().architecture, .weights = copyOf(averages_)};
  }

  void startFrom(const Model& model) override {
    replicas_[0]->copyWeights(model);
    const torch::NoGradGuard noGradients;
    for (const auto& weight : weights_) averages_[weight.key()].copy_(weight.value());
    mirrorTie_.loosenUnlessTied(*replicas_[0]);
  }

  [[nodiscard]] Tensors state() const override { return copyOf(state_); }

  void restore(const Tensors& state) override {
    const torch::NoGradGuard noGradients;
    for (const auto& held : state_) {
      const auto stored = state.find(held.key());
      if (stored == state.end() || stored->second.shape != held.value().sizes().vec()) {
        throw InputError(
            "the checkpoint's \"{}\" is missing or does not fit the net, whose layers must be "
            "those that the run began with",
            held.key());
      }
      held.value().copy_(viewOf(stored->second.values, stored->second.shape));
    }
    mirrorTie_.loosenUnlessTied(*replicas_[0]);
  }

 private:
  struct ForwardPass {
    torch::Tensor logPolicy;
    torch::Tensor policyLoss;
    torch::Tensor valueLoss;

    [[nodiscard]] Losses losses() const {
      const Tensor both = fromTorch(torch::stack({policyLoss.detach(), valueLoss.detach()}));
      return {.policy = both.values[0], .value = both.values[1]};
    }
  };

  static Losses backward(const ForwardPass& pass, const LossWeights& weights) {
    // A step's one wait for a GPU. The rest of it runs there while the next batch is drawn.
    const Losses losses = pass.losses();
    (weights.policy * pass.policyLoss + weights.value * pass.valueLoss).backward();
    return losses;
  }

  static Tensors copyOf(const Optimiser::NamedTensors& tensors) {
    Tensors copies;
    for (const auto& named : tensors) copies[named.key()] = fromTorch(named.value());
    return copies;
  }

  ForwardPass forward(PolicyValueModule& module, const TrainingBatch& batch) const {
    const auto [logits, value] =
        module.forwardListed(spec().game.shape(), batch.inputs(), batch.moves());
    const torch::Tensor logPolicy = logits.log_softmax(1);
    const torch::Tensor shares = upload(padded(batch.moves(), batch.shares()), device_);
    // tanh(v) = 2 sigmoid(2v) - 1, so this is the cross-entropy of the chance to win.
    const torch::Tensor winChance =
        (upload(viewOf(batch.values(), {batch.size(), 1}), device_) + 1) / 2;
    return {.logPolicy = logPolicy,
            .policyLoss = logPolicy.flatten().dot(shares.flatten()) / -batch.size(),
            .valueLoss = torch::binary_cross_entropy_with_logits(2 * value, winChance)};
  }

  [[nodiscard]] const torch::Tensor& firstLayer() const { return weights_.front().value(); }

  /// In the first layer's weights, or in their gradient.
  void zeroIgnoredPlanes(const torch::Tensor& layer) const {
    for (const int plane : ignoredPlanes_) {
      const std::int64_t width = layer.size(1) / spec().game.shape().inputPlanes;
      layer.detach().narrow(1, plane * width, width).zero_();
    }
  }

  void updateAverages(std::uint64_t step) {
    // Early on the average is short, or it would cling to the random weights.
    const double span =
        std::min<double>(spec().options.averageSteps, 1 + static_cast<double>(step) / 8);
    const torch::NoGradGuard noGradients;
    for (const auto& weight : weights_) averages_[weight.key()].lerp_(weight.value(), 1 / span);
  }

  torch::Device device_;
  std::vector<ModulePointer> replicas_;
  MirrorTie mirrorTie_;
  Optimiser optimiser_;
  Optimiser::NamedTensors weights_;
  Optimiser::NamedTensors averages_;
  std::vector<int> ignoredPlanes_;
  /// The optimiser's, the net's and the averages' tensors, under the names that a checkpoint uses.
  Optimiser::NamedTensors state_;
};

}  // namespace

std::unique_ptr<Learner> torchLearner(const LearnerSpec& spec) {
  spec.family.requireUsable();
  LearnerSpec placed = spec;
  placed.device = chooseDevice(spec.device);
  // By default cuDNN rounds the factors of single-precision convolutions to ten bits.
  if (placed.device == Device::Cuda) {
    at::globalContext().setAllowTF32CuDNN(spec.options.precision != Precision::Single);
  }
  return std::make_unique<TorchLearner>(placed);
}

}  // namespace btz
