#include "train/torch/torch_learner.h"

#include <mutex>

#include <torch/utils.h>

#include "base/input_error.h"
#include "nn/torch/module.h"
#include "train/torch/learning_method.h"
#include "train/torch/mirror_tie.h"
#include "train/torch/replicas.h"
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
  const PlaneProgram program = game.rules().planeProgram();
  std::vector<int> planes;
  for (int plane = 0; plane < game.shape().inputPlanes; ++plane) {
    const PlaneProgram::Instruction& last = program.instructions[program.outputs[plane].plane];
    if (last.operation != PlaneProgram::Operation::Raw) planes.push_back(plane);
  }
  return planes;
}

void requireReadsPlanes(const NamedTensors::Item& weight, const GameShape& shape) {
  const std::int64_t inputs = weight->dim() > 1 ? weight->size(1) : 0;
  if (inputs == shape.inputs() || inputs == shape.inputPlanes) return;
  throw InputError(
      "learner.derived_planes can be false only if the net's first parameter is a linear layer or "
      "a convolution on the planes, and \"{}\" is neither",
      weight.key());
}

class TorchLearner final : public Learner {
 public:
  TorchLearner(const LearnerSpec& given, const LearningMethod& method)
      : Learner(given),
        device_(torchDevice(given.device)),
        replicas_(given),
        mirrorTie_(spec().game, replicas_[0], spec().options.mirrorTie),
        loss_(method.loss),
        weights_(replicas_[0].weights()) {
    const NamedTensors parameters = replicas_[0].named_parameters();
    optimiser_ = method.makeOptimiser ? method.makeOptimiser(parameters)
                                      : builtInOptimiser(parameters, given.options, given.device,
                                                         replicaCount(given));
    if (device_.is_cuda() && spec().options.precision == Precision::Single) exact_.emplace();
    if (!spec().options.derivedPlanes) {
      requireReadsPlanes(weights_.front(), spec().game.shape());
      ignoredPlanes_ = derivedPlanesOf(spec().game);
    }
    zeroIgnoredPlanes(firstLayer());
    state_ = optimiser_->state();
    for (const auto& weight : weights_) {
      averages_.insert(weight.key(), weight.value().detach().clone());
      state_.insert("net." + weight.key(), weight.value());
      state_.insert("average." + weight.key(), averages_[weight.key()]);
    }
    if (!replicas_[0].hasUsersBuffers()) return;
    for (const auto& buffer : replicas_[0].named_buffers())
      usersBuffers_.insert(usersBuffers_.end(), {buffer.value(), averages_[buffer.key()]});
    replicas_.shareUsersBuffers();
  }

  Losses addGradient(int replica, const TrainingBatch& slice, double share) override {
    const auto threadState = enterLearning();
    PolicyValueModule& module = replicas_[replica];
    module.train();
    const LossWeights weights{.share = share,
                              .factors = {{kValueLoss, spec().options.valueWeight}}};
    const Losses losses = backpropagate(module, slice, &weights).losses;
    for (const auto& [name, loss] : losses) {
      if (!std::isfinite(loss)) throw Divergence();
    }
    mirrorTie_.tieGradient(module);
    if (!ignoredPlanes_.empty()) zeroIgnoredPlanes(module.parameters().front().grad());
    return losses;
  }

  void applyGradient(std::uint64_t step, double rate, ForkJoin& threads) override {
    // For a GPU, more threads would only take turns to launch its kernels.
    ForkJoin alone;
    ForkJoin& helpers = device_.is_cpu() ? threads : alone;
    replicas_.sumGradients(helpers);
    optimiser_->update(step, rate, helpers);
    replicas_.clearGradients();
    const auto threadState = enterLearning();
    zeroIgnoredPlanes(firstLayer());
    updateAverages(step);
    replicas_.shareUsersBuffers();
  }

  Validation validate(const TrainingBatch& batch) override {
    const torch::NoGradGuard noGradients;
    const auto threadState = enterLearning();
    replicas_[0].eval();
    return backpropagate(replicas_[0], batch, nullptr);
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
    replicas_[0].copyWeights(model);
    const torch::NoGradGuard noGradients;
    for (const auto& weight : weights_) averages_[weight.key()].copy_(weight.value());
    replicas_.shareUsersBuffers();
    mirrorTie_.loosenUnlessTied(replicas_[0]);
  }

  [[nodiscard]] Tensors state() const override { return copyOf(state_); }

  void restore(const Tensors& state) override {
    try {
      for (const auto& held : state_)
        copyStored(state, held.key(), held.value(), isUsersBuffer(held.value()), "the checkpoint");
    } catch (const InputError& error) {
      throw InputError("{}: the layers must be those that the run began with", error.what());
    }
    replicas_.shareUsersBuffers();
    mirrorTie_.loosenUnlessTied(replicas_[0]);
  }

 private:
  /// Adds the gradient of the weighted loss. With null `weights`, it only measures the loss.
  Validation backpropagate(PolicyValueModule& module, const TrainingBatch& batch,
                           const LossWeights* weights) const {
    if (!loss_) {
      if (const auto own = module.ownBackpropagation(batch, weights, spec().options.precision))
        return *own;
    }
    const Heads<torch::Tensor> outputs =
        module.forward(planesOf(batch, spec().game.shape(), device_));
    const LossTerms terms = loss_ ? loss_(outputs, batch) : usualLoss(outputs, batch);
    // A step's one wait for a GPU. The rest of it runs there while the next batch is drawn.
    Validation measured{.losses = numbersOf(terms)};
    if (weights != nullptr) {
      weightedSum(terms, *weights).backward();
    } else {
      measured.policyEntropy = policyEntropy(outputs.policy, batch);
    }
    return measured;
  }

  [[nodiscard]] bool isUsersBuffer(const torch::Tensor& tensor) const {
    return std::ranges::any_of(usersBuffers_,
                               [&](const torch::Tensor& buffer) { return buffer.is_same(tensor); });
  }

  [[nodiscard]] Tensors copyOf(const NamedTensors& tensors) const {
    Tensors copies;
    for (const auto& named : tensors) {
      copies[named.key()] =
          isUsersBuffer(named.value()) ? bufferFromTorch(named.value()) : fromTorch(named.value());
    }
    return copies;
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
  Replicas replicas_;
  MirrorTie mirrorTie_;
  Loss loss_;
  std::unique_ptr<Optimiser> optimiser_;
  NamedTensors weights_;
  NamedTensors averages_;
  /// The buffers of a user's module, and their averages.
  std::vector<torch::Tensor> usersBuffers_;
  std::vector<int> ignoredPlanes_;
  /// The optimiser's, the net's and the averages' tensors, under the names that a checkpoint uses.
  NamedTensors state_;
};

}  // namespace

std::unique_ptr<Learner> torchLearner(const LearnerSpec& spec, const LearningMethod& method) {
  spec.family.requireUsable();
  LearnerSpec placed = spec;
  placed.device = chooseDevice(spec.device);
  return std::make_unique<TorchLearner>(placed, method);
}

std::unique_ptr<Learner> torchLearner(const LearnerSpec& spec) { return torchLearner(spec, {}); }

}  // namespace btz
