#include "train/torch/mirror_tie.h"

#include <torch/utils.h>

namespace btz {

MirrorTie::MirrorTie(const Game& game, PolicyValueModule& module, bool wanted) {
  const torch::NoGradGuard noGradients;
  const auto first = module.named_parameters().front();
  if (wanted) mirror_ = mirrorOf(game, first->device());
  if (mirror_ && !module.mirrorImage(first.key(), *first, *mirror_).defined()) mirror_.reset();
  if (!mirror_) return;
  for (const auto& weight : module.named_parameters()) {
    const auto norm = weight->norm().item<double>();
    weight->add_(module.mirrorImage(weight.key(), *weight, *mirror_));
    // Back to the size that the module chose.
    if (norm > 0) weight->mul_(norm / weight->norm().item<double>());
  }
}

void MirrorTie::loosenUnlessTied(const PolicyValueModule& module) {
  if (!mirror_) return;
  const torch::NoGradGuard noGradients;
  const auto first = module.named_parameters().front();
  // Unrelated weights are further apart than they are large.
  const torch::Tensor gap = *first - module.mirrorImage(first.key(), *first, *mirror_);
  if (gap.norm().item<double>() > first->norm().item<double>() / 2) mirror_.reset();
}

void MirrorTie::tieGradient(const PolicyValueModule& module) const {
  if (!mirror_) return;
  for (const auto& weight : module.named_parameters()) {
    const torch::Tensor& gradient = weight->grad();
    if (!gradient.defined()) continue;
    gradient.add_(module.mirrorImage(weight.key(), gradient, *mirror_)).mul_(0.5);
  }
}

}  // namespace btz
