#include "train/torch/torch_learner.h"

#include <mutex>

#include <torch/utils.h>

#include "base/input_error.h"
#include "nn/torch/module.h"
#include "train/torch/mirror_tie.h"
#include "train/torch/optimiser.h"
#include "train/torch/thread_state.h"

namespace btz {
namespace {

/// While any of these exists, cuDNN does not round the factors of single-precision convolutions to
/// ten bits. The setting is the whole process's, so the last one puts it back.
class ExactConvolutions {
 public:
  ExactConvolutions() {
    const std::scoped_lock lock(mutex);
    if (holders++ > 0) return;
    try {
      wasAllowed = at::globalContext().allowTF32CuDNN();
    } catch (const c10::Error&) {
      // The caller has set it for each kind of layer, which this switch could not put back.
      wasAllowed = false;
    }
    if (wasAllowed) at::globalContext().setAllowTF32CuDNN(false);
  }
  ~ExactConvolutions() {
    const std::scoped_lock lock(mutex);
    if (--holders == 0 && wasAllowed) at::globalContext().setAllowTF32CuDNN(true);
  }
  ExactConvolutions(const ExactConvolutions&) = delete;
  ExactConvolutions& operator=(const ExactConvolutions&) = delete;

 private:
  static inline std::mutex mutex;
  static inline int holders = 0;
  static inline bool wasAllowed = false;
};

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

/// Modules that share the first's parameters. Each has its own gradients, and its own buffers, of
/// which only the first's are kept.
std::vector<ModulePointer> makeReplicas(const LearnerSpec& spec, torch::Device device) {
  useTorchThreads(1);
  std::vector<ModulePointer> replicas(replicaCount(spec));
  for (ModulePointer& replica : replicas) {
    withTorchSeed(spec.seed,
                  [&] { replica = spec.family.makeModule(spec.game.shape(), spec.architecture); });
    replica->to(device);
  }
  const std::vector<torch::Tensor> shared = replicas[0]->parameters();
  for (const ModulePointer& replica : std::span(replicas).subspan(1)) {
    for (std::size_t index = 0; const torch::Tensor& own : replica->parameters()) {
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
    if (device_.is_cuda() && spec().options.precision == Precision::Single) exact_.emplace();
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
    if (!replicas_[0]->hasUsersBuffers()) return;
    for (const auto& buffer : replicas_[0]->named_buffers())
      usersBuffers_.insert(usersBuffers_.end(), {buffer.value(), averages_[buffer.key()]});
    shareUsersBuffers();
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
    shareUsersBuffers();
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
    Model model{.game = spec().game,
                .architecture = spec().architecture,
                .weights = copyOf(averages_),
                .build = spec().build};
    if (spec().family.completeModel) spec().family.completeModel(model);
    return model;
  }

  void startFrom(const Model& model) override {
    replicas_[0]->copyWeights(model);
    const torch::NoGradGuard noGradients;
    for (const auto& weight : weights_) averages_[weight.key()].copy_(weight.value());
    shareUsersBuffers();
    mirrorTie_.loosenUnlessTied(*replicas_[0]);
  }

  [[nodiscard]] Tensors state() const override { return copyOf(state_); }

  void restore(const Tensors& state) override {
    try {
      for (const auto& held : state_)
        copyStored(state, held.key(), held.value(), isUsersBuffer(held.value()), "the checkpoint");
    } catch (const InputError& error) {
      throw InputError("{}: the layers must be those that the run began with", error.what());
    }
    shareUsersBuffers();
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

  [[nodiscard]] bool isUsersBuffer(const torch::Tensor& tensor) const {
    return std::ranges::any_of(usersBuffers_,
                               [&](const torch::Tensor& buffer) { return buffer.is_same(tensor); });
  }

  [[nodiscard]] Tensors copyOf(const Optimiser::NamedTensors& tensors) const {
    Tensors copies;
    for (const auto& named : tensors) {
      copies[named.key()] =
          isUsersBuffer(named.value()) ? bufferFromTorch(named.value()) : fromTorch(named.value());
    }
    return copies;
  }

  /// Unlike running statistics, they may bear on the gradient, so all replicas need the first's.
  void shareUsersBuffers() const {
    if (usersBuffers_.empty()) return;
    const torch::NoGradGuard noGradients;
    const std::vector<torch::Tensor> first = replicas_[0]->buffers();
    for (const ModulePointer& replica : std::span(replicas_).subspan(1)) {
      for (std::size_t index = 0; const torch::Tensor& own : replica->buffers())
        own.copy_(first[index++]);
    }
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
    for (const auto& weight : weights_) {
      const torch::Tensor& average = averages_[weight.key()];
      // Counts, masks and infinities have no mean, and are taken as they are.
      if (average.scalar_type() != torch::kFloat) {
        average.copy_(weight.value());
        continue;
      }
      average.lerp_(weight.value(), 1 / span);
      if (isUsersBuffer(average))
        average.copy_(torch::where(average.isfinite(), average, weight.value()));
    }
  }

  torch::Device device_;
  std::optional<ExactConvolutions> exact_;
  std::vector<ModulePointer> replicas_;
  MirrorTie mirrorTie_;
  Optimiser optimiser_;
  Optimiser::NamedTensors weights_;
  Optimiser::NamedTensors averages_;
  /// Those of the weights and of their averages that are buffers of a user's module.
  std::vector<torch::Tensor> usersBuffers_;
  std::vector<int> ignoredPlanes_;
  /// The optimiser's, the net's and the averages' tensors, under the names that a checkpoint uses.
  Optimiser::NamedTensors state_;
};

}  // namespace

std::unique_ptr<Learner> torchLearner(const LearnerSpec& spec) {
  spec.family.requireUsable();
  LearnerSpec placed = spec;
  placed.device = chooseDevice(spec.device);
  return std::make_unique<TorchLearner>(placed);
}

}  // namespace btz
