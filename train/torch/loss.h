// Losses whose gradient comes from autograd.
#pragma once

#include "nn/torch/module.h"
#include "train/training_batch.h"

namespace btz {

/// Scalars by name, each a mean over the batch. Their sum is minimised, with the term kValueLoss
/// weighted by `learner.value_weight`. The metrics have each as NAME_loss.
using LossTerms = std::map<std::string, torch::Tensor>;

/// Several replicas may call it at once.
using Loss = std::function<LossTerms(const Heads<torch::Tensor>& outputs, const TrainingBatch&)>;

/// The terms kPolicyLoss and kValueLoss.
LossTerms usualLoss(const Heads<torch::Tensor>& outputs, const TrainingBatch& batch);

/// A net's input: [batch, planes, ranks, files].
torch::Tensor planesOf(const TrainingBatch& batch, const GameShape& shape, torch::Device device);

/// The mean entropy of the policies over the legal moves.
double policyEntropy(const torch::Tensor& logits, const TrainingBatch& batch);

Losses numbersOf(const LossTerms& terms);
torch::Tensor weightedSum(const LossTerms& terms, const LossWeights& weights);

}  // namespace btz
