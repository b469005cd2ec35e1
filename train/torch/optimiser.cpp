#include "train/torch/optimiser.h"

#include <bit>
#include <cmath>

#include "nn/torch/nets.h"
#include "train/learner.h"
#include "train/torch/thread_state.h"

namespace btz {
namespace {

constexpr double kAdamBeta2 = 0.99;
constexpr double kAdamEpsilon = 1e-8;
/// A layer with fewer outputs has too few directions to even out.
constexpr int kFewestMatrixRows = 8;
/// About the size of AdamW's steps, so that one rate serves all three (Liu et al. 2025).
constexpr double kStepSize = 0.2;
/// Thinner blocks are too little work for a task, and slow the matrix products.
constexpr std::int64_t kFewestBlockRows = 48;

/// Shampoo's state grows with the square of a layer's inputs, and its work with the cube.
constexpr int kMostShampooColumns = 1024;
constexpr std::uint64_t kCovarianceEvery = 4;
constexpr double kCovarianceShare = 0.05;
/// Keeps a direction in which gradients have been rare from being blown up.
constexpr double kDamping = 0.03;
/// The same for a row, as a share of the mean square of a gradient.
constexpr double kFaintRow = 0.001;

/// Gradients change their nature quickly at first, and an eigendecomposition costs several steps.
bool preconditionerIsDue(std::uint64_t step) {
  return step % std::min<std::uint64_t>(std::bit_ceil(step / 4 + 1), 256) == 0;
}

/// In floats, Shampoo's products are a third of a step on a CPU; on a GPU they are nothing.
torch::Dtype productTypeFor(const LearnerOptions& options, Device device) {
  const bool half =
      device == Device::Cpu && choosePrecision(options.precision, device) == Precision::Half;
  return half ? torch::kBFloat16 : torch::kFloat;
}

/// A parameter and its state.
struct Slot {
  std::string name;
  OptimiserKind rule;
  torch::Tensor parameter;
  torch::Tensor momentum;
  /// AdamW's mean square of the gradient.
  torch::Tensor variance;
  /// Shampoo's mean of gradient' * gradient, and the inverse of its square root.
  torch::Tensor covariance;
  torch::Tensor preconditioner;
};

/// Some rows of a parameter, which one thread updates.
struct Block {
  std::size_t slot;
  /// Both are 0 for a parameter that is not split by rows.
  std::int64_t firstRow;
  std::int64_t endRow;

  [[nodiscard]] torch::Tensor of(const torch::Tensor& whole) const {
    return endRow == 0 ? whole.detach() : whole.detach().slice(0, firstRow, endRow);
  }
};

class BuiltInOptimiser final : public Optimiser {
 public:
  BuiltInOptimiser(const NamedTensors& parameters, const LearnerOptions& options, Device device,
                   int mostBlocks)
      : options_(options), productType_(productTypeFor(options, device)) {
    for (const auto& named : parameters) {
      const torch::Tensor& parameter = named.value();
      const bool isMatrix = parameter.dim() > 1 && parameter.size(0) >= kFewestMatrixRows;
      const bool suits = isMatrix || options.optimiser == OptimiserKind::Sgd;
      Slot slot{.name = named.key(),
                .rule = suits ? options.optimiser : OptimiserKind::AdamW,
                .parameter = parameter,
                .momentum = torch::zeros_like(parameter)};
      if (slot.rule == OptimiserKind::Shampoo && parameter[0].numel() > kMostShampooColumns) {
        slot.rule = OptimiserKind::Muon;
      }
      if (slot.rule == OptimiserKind::AdamW) slot.variance = torch::zeros_like(parameter);
      if (slot.rule == OptimiserKind::Shampoo) {
        slot.preconditioner = torch::eye(parameter[0].numel(), parameter.device());
        slot.covariance = torch::zeros_like(slot.preconditioner);
      }

      // Muon needs its matrix whole.
      const std::int64_t rows =
          isMatrix && slot.rule != OptimiserKind::Muon ? parameter.size(0) : 0;
      const auto blocks = std::clamp<std::int64_t>(rows / kFewestBlockRows, 1, mostBlocks);
      for (std::int64_t block = 0; block < blocks; ++block) {
        blocks_.push_back({.slot = slots_.size(),
                           .firstRow = rows * block / blocks,
                           .endRow = rows * (block + 1) / blocks});
      }
      slots_.push_back(std::move(slot));
    }
  }

  [[nodiscard]] NamedTensors state() const override {
    NamedTensors tensors;
    for (const Slot& slot : slots_) {
      tensors.insert("momentum." + slot.name, slot.momentum);
      if (slot.variance.defined()) tensors.insert("variance." + slot.name, slot.variance);
      if (slot.covariance.defined()) tensors.insert("covariance." + slot.name, slot.covariance);
      if (slot.preconditioner.defined())
        tensors.insert("whitener." + slot.name, slot.preconditioner);
    }
    return tensors;
  }

  void update(std::uint64_t step, double rate, ForkJoin& threads) override {
    if (preconditionerIsDue(step) || step % kCovarianceEvery == 0) {
      std::vector<const Slot*> due;
      for (const Slot& slot : slots_) {
        if (slot.rule == OptimiserKind::Shampoo && slot.parameter.grad().defined())
          due.push_back(&slot);
      }
      forEachWithoutAutograd(threads, due,
                             [&](const Slot* slot) { updateStatistics(*slot, step); });
    }
    forEachWithoutAutograd(threads, blocks_,
                           [&](const Block& block) { takeStep(block, step, rate); });
  }

 private:
  [[nodiscard]] torch::Tensor product(const torch::Tensor& left, const torch::Tensor& right) const {
    return left.to(productType_).mm(right.to(productType_)).to(torch::kFloat);
  }

  void takeStep(const Block& block, std::uint64_t step, double rate) const {
    const Slot& slot = slots_[block.slot];
    if (!slot.parameter.grad().defined()) return;
    if (slot.parameter.dim() > 1) block.of(slot.parameter).mul_(1 - rate * options_.weightDecay);
    switch (slot.rule) {
      case OptimiserKind::Shampoo:
        shampoo(block, rate);
        break;
      case OptimiserKind::Muon:
        muon(block, rate);
        break;
      case OptimiserKind::AdamW:
        adamW(block, step, rate);
        break;
      case OptimiserKind::Sgd:
        sgd(block, rate);
        break;
    }
  }

  /// Nesterov's momentum, as a matrix.
  [[nodiscard]] torch::Tensor nesterovDirection(const Block& block) const {
    const Slot& slot = slots_[block.slot];
    const torch::Tensor gradient = block.of(slot.parameter.grad());
    const torch::Tensor momentum = block.of(slot.momentum);
    momentum.lerp_(gradient, 1 - options_.momentum);
    return gradient.lerp(momentum, options_.momentum).flatten(1);
  }

  /// Shampoo (Gupta et al. 2018) on the side of the inputs alone. It evens out the directions of a
  /// step as Muon does, but by their average over many steps: one matrix product in place of nine.
  void updateStatistics(const Slot& slot, std::uint64_t step) const {
    const torch::Tensor gradient = slot.parameter.grad().flatten(1);
    slot.covariance.lerp_(product(gradient.t(), gradient), kCovarianceShare);
    if (!preconditionerIsDue(step)) return;
    const torch::Tensor scaled = slot.covariance / (slot.covariance.diag().mean() + 1e-30);
    if (!scaled.isfinite().all().item<bool>()) throw Divergence();
    const auto [values, vectors] = at::linalg_eigh(scaled);
    slot.preconditioner.copy_((vectors * (values.clamp_min(0) + kDamping).rsqrt()).mm(vectors.t()));
  }

  void shampoo(const Block& block, double rate) const {
    const Slot& slot = slots_[block.slot];
    const torch::Tensor plain = nesterovDirection(block);
    // Laid out as the parameter is, which may be column by column; the preconditioner is symmetric.
    const torch::Tensor direction = plain.is_contiguous()
                                        ? product(plain, slot.preconditioner)
                                        : product(slot.preconditioner, plain.t()).t();
    // Every unit takes a step of the same size, but for one whose gradient has all but vanished.
    const torch::Tensor usualSquare = slot.covariance.diagonal().mean() / slot.parameter.size(0);
    const torch::Tensor meanSquares = direction.square().mean(1, /*keepdim=*/true);
    direction.mul_(meanSquares.add_(usualSquare, kFaintRow).add_(1e-30).rsqrt_());
    const torch::Tensor parameter = block.of(slot.parameter);
    parameter.add_(direction.reshape_as(parameter), -rate * kStepSize);
  }

  void muon(const Block& block, double rate) const {
    const torch::Tensor parameter = block.of(slots_[block.slot].parameter);
    const torch::Tensor direction = nesterovDirection(block);
    const double scale = kStepSize * std::sqrt(std::max(direction.size(0), direction.size(1)));
    parameter.add_(orthogonalised(direction).reshape_as(parameter), -rate * scale);
  }

  void adamW(const Block& block, std::uint64_t step, double rate) const {
    const Slot& slot = slots_[block.slot];
    const torch::Tensor gradient = block.of(slot.parameter.grad());
    const torch::Tensor momentum = block.of(slot.momentum);
    const torch::Tensor variance = block.of(slot.variance);
    momentum.lerp_(gradient, 1 - options_.momentum);
    variance.mul_(kAdamBeta2).addcmul_(gradient, gradient, 1 - kAdamBeta2);
    const auto biasCorrection = [&](double beta) {
      return 1 - std::pow(beta, static_cast<double>(step));
    };
    const torch::Tensor spread = (variance / biasCorrection(kAdamBeta2)).sqrt_().add_(kAdamEpsilon);
    block.of(slot.parameter).addcdiv_(momentum, spread, -rate / biasCorrection(options_.momentum));
  }

  void sgd(const Block& block, double rate) const {
    const Slot& slot = slots_[block.slot];
    const torch::Tensor momentum = block.of(slot.momentum);
    momentum.mul_(options_.momentum).add_(block.of(slot.parameter.grad()));
    block.of(slot.parameter).add_(momentum, -rate);
  }

  LearnerOptions options_;
  torch::Dtype productType_;
  std::vector<Slot> slots_;
  std::vector<Block> blocks_;
};

}  // namespace

torch::Tensor orthogonalised(const torch::Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  // Newton-Schulz steps x <- (a + b g + c g^2) x, where g = x x', with the coefficients of Jordan
  // et al. 2024. They need singular values of at most 1. The norm of g^2 bounds those more tightly
  // than the usual norm of x, so that three steps will do; they are half of a small net's time.
  constexpr double kA = 3.4445;
  constexpr double kB = -4.7750;
  constexpr double kC = 2.0315;
  torch::Tensor x = matrix / (matrix.norm() + 1e-12);
  for (int step = 0; step < 3; ++step) {
    const torch::Tensor gram = x.mm(x.t());
    const torch::Tensor square = gram.mm(gram);
    if (step == 0) {
      // It stays a tensor, since reading a number from a GPU waits for all work that is queued.
      const torch::Tensor bound = square.norm() + 1e-12;
      x.div_(bound.pow(0.25));
      gram.div_(bound.sqrt());
      square.div_(bound);
    }
    x = torch::addmm(x, square.add_(gram, kB / kC), x, kA, kC);
  }
  return x;
}

std::unique_ptr<Optimiser> builtInOptimiser(const NamedTensors& parameters,
                                            const LearnerOptions& options, Device device,
                                            int mostBlocks) {
  return std::make_unique<BuiltInOptimiser>(parameters, options, device, mostBlocks);
}

}  // namespace btz
