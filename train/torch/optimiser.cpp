#include "train/torch/optimiser.h"

#include <cmath>

#include <torch/utils.h>

namespace btz {
namespace {

constexpr double kAdamBeta2 = 0.99;
constexpr double kAdamEpsilon = 1e-8;
/// A layer with fewer outputs has too few directions for Muon to even out.
constexpr int kMuonMinRows = 8;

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
    torch::Tensor square = gram.mm(gram);
    const double scale = step == 0 ? std::pow(square.norm().item<double>() + 1e-12, -0.25) : 1;
    square.add_(gram, kB / (kC * scale * scale));
    x = torch::addmm(x, square, x, kA * scale, kC * std::pow(scale, 5));
  }
  return x;
}

Optimiser::Optimiser(const NamedTensors& parameters, const LearnerOptions& options)
    : options_(options) {
  for (const auto& named : parameters) {
    const torch::Tensor& parameter = named.value();
    const bool isMatrix = parameter.dim() > 1 && parameter.size(0) >= kMuonMinRows;
    const OptimiserKind rule = options.optimiser == OptimiserKind::Muon && !isMatrix
                                   ? OptimiserKind::AdamW
                                   : options.optimiser;
    slots_.push_back({.name = named.key(),
                      .rule = rule,
                      .parameter = parameter,
                      .momentum = torch::zeros_like(parameter),
                      .variance = rule == OptimiserKind::AdamW ? torch::zeros_like(parameter)
                                                               : torch::Tensor()});
  }
}

Optimiser::NamedTensors Optimiser::state() const {
  NamedTensors tensors;
  for (const Slot& slot : slots_) {
    tensors.insert("momentum." + slot.name, slot.momentum);
    if (slot.variance.defined()) tensors.insert("variance." + slot.name, slot.variance);
  }
  return tensors;
}

void Optimiser::update(std::uint64_t step, double rate) {
  const torch::NoGradGuard noGradients;
  for (Slot& slot : slots_) {
    if (!slot.parameter.grad().defined()) continue;
    if (slot.parameter.dim() > 1) slot.parameter.mul_(1 - rate * options_.weightDecay);
    switch (slot.rule) {
      case OptimiserKind::Muon:
        muon(slot, rate);
        break;
      case OptimiserKind::AdamW:
        adamW(slot, step, rate);
        break;
      case OptimiserKind::Sgd:
        sgd(slot, rate);
        break;
    }
    slot.parameter.mutable_grad().reset();
  }
}

void Optimiser::muon(Slot& slot, double rate) const {
  const torch::Tensor& gradient = slot.parameter.grad();
  slot.momentum.lerp_(gradient, 1 - options_.momentum);
  const torch::Tensor lookAhead = gradient.lerp(slot.momentum, options_.momentum).flatten(1);
  // This makes a step about as large as AdamW's, so that one rate serves both (Liu et al. 2025).
  const double scale = 0.2 * std::sqrt(std::max(lookAhead.size(0), lookAhead.size(1)));
  slot.parameter.add_(orthogonalised(lookAhead).reshape_as(gradient), -rate * scale);
}

void Optimiser::adamW(Slot& slot, std::uint64_t step, double rate) const {
  const torch::Tensor& gradient = slot.parameter.grad();
  slot.momentum.lerp_(gradient, 1 - options_.momentum);
  slot.variance.mul_(kAdamBeta2).addcmul_(gradient, gradient, 1 - kAdamBeta2);
  const auto filled = [&](double beta) { return 1 - std::pow(beta, static_cast<double>(step)); };
  const torch::Tensor spread = (slot.variance / filled(kAdamBeta2)).sqrt_().add_(kAdamEpsilon);
  slot.parameter.addcdiv_(slot.momentum, spread, -rate / filled(options_.momentum));
}

void Optimiser::sgd(Slot& slot, double rate) const {
  slot.momentum.mul_(options_.momentum).add_(slot.parameter.grad());
  slot.parameter.add_(slot.momentum, -rate);
}

}  // namespace btz
