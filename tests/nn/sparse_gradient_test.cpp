#include <torch/utils.h>

#include "nn/torch/module.h"
#include "tests/support/fixtures.h"
#include "train/training_batch.h"

namespace btz {
namespace {

/// More than one block of samples, of which some have no policy.
TrainingBatch mixedBatch(const Game& game) {
  TrainingBatch batch(game);
  const std::vector<Position> positions = randomPositions(game, 8);
  Random random(1);
  while (batch.size() < 300) {
    Sample sample{.position = positions[batch.size() % positions.size()],
                  .value = Value(2 * random.uniform() - 1)};
    const ActionList legal = game.legalActions(sample.position);
    if (legal.size() > 1 && batch.size() % 5 > 0) {
      sample.policy.push({.action = legal[0], .share = 0.25F});
      sample.policy.push({.action = legal[legal.size() - 1], .share = 0.75F});
    }
    batch.add(sample, false);
  }
  return batch;
}

torch::Tensor takeGradient(PolicyValueModule& module) {
  std::vector<torch::Tensor> all;
  for (const torch::Tensor& weight : module.parameters()) all.push_back(weight.grad().flatten());
  torch::Tensor gradient = torch::cat(all);
  module.zero_grad();
  return gradient;
}

TEST(SparseGradient, IsAutogradsAndSoAreTheLosses) {
  for (int turn = 0; const Game& game : assortedGames()) {
    SCOPED_TRACE(game.name());
    const TrainingBatch batch = mixedBatch(game);
    torch::manual_seed(1);
    const ModulePointer module = makeSparseModule(
        game.shape(), {.hidden = 75, .valueHidden = 5, .squared = ++turn % 2 == 1});
    for (const torch::Tensor& weight : module->parameters()) weight.detach().mul_(3);

    const auto [logits, value] = module->forwardListed(game.shape(), batch.inputs(), batch.moves());
    const torch::Tensor surprise = -logits.log_softmax(1);
    const torch::Tensor policyLoss =
        (surprise * padded(batch.moves(), batch.shares())).sum(1).mean();
    const torch::Tensor valueLoss = torch::binary_cross_entropy_with_logits(
        2 * value, (viewOf(batch.values(), {batch.size(), 1}) + 1) / 2);
    (2 * policyLoss + 7 * valueLoss).backward();
    const torch::Tensor expected = takeGradient(*module);

    // Twice, with half of the weight, and between them a pass that must add nothing.
    const LossWeights half{.policy = 1, .value = 3.5F};
    module->ownBackpropagation(batch.listed(), &half);
    const Validation own =
        module->ownBackpropagation(batch.listed(), nullptr).value_or(Validation{});
    module->ownBackpropagation(batch.listed(), &half);
    EXPECT_TRUE(takeGradient(*module).allclose(expected, 1e-3, 1e-4));
    EXPECT_NEAR(own.losses.policy, policyLoss.item<double>(), 1e-4);
    EXPECT_NEAR(own.losses.value, valueLoss.item<double>(), 1e-4);
    EXPECT_NEAR(own.policyEntropy, (logits.softmax(1) * surprise).sum(1).mean().item<double>(),
                1e-4);
  }
}

}  // namespace
}  // namespace btz
