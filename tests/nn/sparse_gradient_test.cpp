#include <torch/utils.h>

#include "nn/torch/module.h"
#include "tests/support/fixtures.h"
#include "train/torch/loss.h"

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
  for (int turn = 0; const Game& game : fullySeenGames()) {
    SCOPED_TRACE(game.name());
    const TrainingBatch batch = mixedBatch(game);
    torch::manual_seed(1);
    const ModulePointer module = makeSparseModule(
        game.shape(), {.hidden = 75, .valueHidden = 5, .squared = ++turn % 2 == 1});
    for (const torch::Tensor& weight : module->parameters()) weight.detach().mul_(3);

    const auto outputs = module->forward(planesOf(batch, game.shape(), torch::kCPU));
    const LossTerms terms = usualLoss(outputs, batch);
    (2 * terms.at(kPolicyLoss) + 7 * terms.at(kValueLoss)).backward();
    const torch::Tensor expected = takeGradient(*module);

    // Twice, with half of the weight, and between them a pass that must add nothing.
    const LossWeights half{.share = 0.5, .factors = {{kPolicyLoss, 2}, {kValueLoss, 7}}};
    module->ownBackpropagation(batch, &half, Precision::Single);
    const Validation own =
        module->ownBackpropagation(batch, nullptr, Precision::Single).value_or(Validation{});
    module->ownBackpropagation(batch, &half, Precision::Single);
    EXPECT_TRUE(takeGradient(*module).allclose(expected, 1e-3, 1e-4));
    for (const auto& [name, term] : terms)
      EXPECT_NEAR(own.losses.at(name), term.item<double>(), 1e-4) << name;
    EXPECT_NEAR(own.policyEntropy, policyEntropy(outputs.policy, batch), 1e-4);
  }
}

TEST(SparseGradient, InHalfPrecisionItIsCloseAndNeitherLongerNorShorter) {
  const Game game = Game("breakthrough").seenWith(6, 4);
  const TrainingBatch batch = mixedBatch(game);
  torch::manual_seed(1);
  const ModulePointer module = makeSparseModule(game.shape(), {.hidden = 128, .valueHidden = 16});
  for (const torch::Tensor& weight : module->parameters()) weight.detach().mul_(3);
  const LossWeights even;
  module->ownBackpropagation(batch, &even, Precision::Single);
  const torch::Tensor exact = takeGradient(*module);
  module->ownBackpropagation(batch, &even, Precision::Half);
  const torch::Tensor rough = takeGradient(*module);
  EXPECT_FALSE(rough.equal(exact));
  EXPECT_LT(((rough - exact).norm() / exact.norm()).item<float>(), 0.1);
  EXPECT_NEAR((rough.dot(exact) / exact.dot(exact)).item<float>(), 1, 0.01);
}

}  // namespace
}  // namespace btz
