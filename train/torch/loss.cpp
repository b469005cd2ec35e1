#include "train/torch/loss.h"

namespace btz {
namespace {

/// Finite, so that a target of zero times it is zero.
constexpr float kNoMoveLogit = -1e4F;

/// Numbers that are laid out as the lists' indices are, as [lists, longest list] padded with zeros.
template <class Number>
torch::Tensor padded(const IndexLists& lists, const std::vector<Number>& numbers,
                     torch::Device device) {
  const torch::Tensor rows =
      torch::zeros({lists.size(), lists.longest()}, c10::CppTypeToScalarType<Number>::value);
  auto* const first = rows.data_ptr<Number>();
  const std::int64_t width = rows.size(1);
  for (std::int64_t list = 0; list < lists.size(); ++list) {
    std::copy_n(numbers.begin() + lists.starts[list], lists[list].size(), first + list * width);
  }
  return upload(rows, device);
}

torch::Tensor paddedIndices(const IndexLists& lists, torch::Device device) {
  return padded(lists, lists.indices, device).to(torch::kInt64);
}

torch::Tensor paddedOnes(const IndexLists& lists, torch::Device device) {
  return padded(lists, std::vector(lists.indices.size(), 1.0F), device);
}

/// The logarithms of the legal moves' priors, as [batch, longest list].
torch::Tensor logPriors(const torch::Tensor& logits, const IndexLists& moves) {
  return logits.gather(1, paddedIndices(moves, logits.device()))
      .masked_fill(paddedOnes(moves, logits.device()) == 0, kNoMoveLogit)
      .log_softmax(1);
}

}  // namespace

LossTerms usualLoss(const Heads<torch::Tensor>& outputs, const TrainingBatch& batch) {
  const torch::Device device = outputs.policy.device();
  const torch::Tensor shares = padded(batch.moves, batch.shares, device);
  const torch::Tensor values = upload(viewOf(batch.values, {batch.size(), 1}), device);
  LossTerms terms;
  terms[kPolicyLoss] =
      logPriors(outputs.policy, batch.moves).flatten().dot(shares.flatten()) / -batch.size();
  // tanh(v) = 2 sigmoid(2v) - 1, so this is the cross-entropy of the chance to win.
  terms[kValueLoss] = torch::binary_cross_entropy_with_logits(2 * outputs.value, (values + 1) / 2);
  return terms;
}

torch::Tensor planesOf(const TrainingBatch& batch, const GameShape& shape, torch::Device device) {
  return torch::zeros({batch.size(), shape.inputs()}, device)
      .scatter_add_(1, paddedIndices(batch.inputs, device), paddedOnes(batch.inputs, device))
      .view({-1, shape.inputPlanes, shape.board.height, shape.board.width});
}

double policyEntropy(const torch::Tensor& logits, const TrainingBatch& batch) {
  const torch::Tensor logs = logPriors(logits, batch.moves);
  return -(logs.softmax(1) * logs).sum(1).mean().item<double>();
}

Losses numbersOf(const LossTerms& terms) {
  std::vector<torch::Tensor> scalars;
  scalars.reserve(terms.size());
  for (const auto& [name, term] : terms) scalars.push_back(term.detach());
  // They are read together, so that a GPU is waited for only once.
  const std::vector<float> numbers = fromTorch(torch::stack(scalars)).values;
  Losses losses;
  for (std::size_t index = 0; const auto& [name, term] : terms) losses[name] = numbers[index++];
  return losses;
}

torch::Tensor weightedSum(const LossTerms& terms, const LossWeights& weights) {
  std::vector<torch::Tensor> weighted;
  weighted.reserve(terms.size());
  for (const auto& [name, term] : terms) weighted.push_back(weights.of(name) * term);
  return torch::stack(weighted).sum();
}

}  // namespace btz
