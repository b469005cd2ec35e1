#include "nn/inference_gap.h"
#include "nn/resnet/float_net.h"
#include "nn/torch/module.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// A new module's batch norms change nothing, so their numbers are drawn too.
Model randomResNet(const Game& game, int blocks, int channels) {
  Model model{.game = game,
              .architecture = {.family = "resnet",
                               .hidden = 1,
                               .valueHidden = 13,
                               .blocks = blocks,
                               .channels = channels},
              .weights = {}};
  Random random(1);
  for (const auto& weight : makeModule(game.shape(), model.architecture)->weights()) {
    Tensor& tensor = model.weights[weight.key()] = fromTorch(weight.value());
    if (weight.key().find(".norm.") == std::string::npos) continue;
    for (float& value : tensor.values) value += random.uniform() - 0.4F;
  }
  return model;
}

TEST(ResNet, EveryKernelAgreesWithLibTorch) {
  constexpr std::array kChannels{5, 16, 24, 48};
  for (int turn = 0; const Game& game : assortedGames()) {
    const Model model = randomResNet(game, 1 + turn % 3, kChannels[turn % kChannels.size()]);
    ++turn;
    const auto reference = torchNet(model);
    for (const ConvolutionKernel& kernel : availableConvolutionKernels()) {
      const InferenceGap gap =
          inferenceGap(game, randomPositions(game, 1), *floatResNet(model, kernel)->evaluator(1),
                       *reference->evaluator(1));
      EXPECT_LT(gap.value, 1e-4) << game.name() << " " << kernel.name;
      EXPECT_LT(gap.policy, 1e-4) << game.name() << " " << kernel.name;
    }
  }
}

TEST(ResNet, LibTorchPlaysItWhenAskedForHalfPrecisionOrSharedBatches) {
  const Model model = randomResNet(Game("breakthrough-5x5"), 1, 16);
  const auto own = familyOf(torchFamilies(), model.architecture).makeNet;
  EXPECT_NE(own(model, {}), nullptr);
  EXPECT_NE(own(model, {.precision = Precision::Auto, .batching = Batching::Auto}), nullptr);
  EXPECT_EQ(own(model, {.precision = Precision::Half}), nullptr);
  EXPECT_EQ(own(model, {.batching = Batching::Shared}), nullptr);
}

TEST(ResNet, RefusesWeightsThatDoNotFit) {
  Model model = randomResNet(Game("breakthrough-5x5"), 1, 16);
  model.architecture.blocks = 2;
  EXPECT_THAT([&] { floatResNet(model); }, isRefused("block1_1"));
}

}  // namespace
}  // namespace btz
