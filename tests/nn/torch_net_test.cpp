#include "nn/inference_gap.h"
#include "nn/sparse/floats/float_net.h"
#include "nn/sparse/weights.h"
#include "nn/torch/nets.h"
#include "tests/support/fixtures.h"
#include "train/torch/torch_learner.h"

namespace btz {
namespace {

TEST(TorchNet, AgreesWithEigenOnTheSparseFamily) {
  for (int turn = 0; const Game& game : fullySeenGames()) {
    Model model = randomSparseModel(game, 96, 13, 1);
    model.architecture.squared = ++turn % 2 == 1;
    const InferenceGap gap =
        inferenceGap(game, randomPositions(game, 1), *torchNet(model)->evaluator(1),
                     *floatSparseEvaluator(model));
    EXPECT_LT(gap.value, 1e-5) << game.name();
    EXPECT_LT(gap.policy, 1e-5) << game.name();
  }
}

TEST(TorchNet, AResNetAnswersInABatchAsItDoesAlone) {
  const Config config = configWith({"game=breakthrough-5x6", "net.family=resnet"});
  const Game game(config.game);
  const auto net = torchNet(torchLearner(cpuSpec(config, torchFamilies()))->averaged());
  const auto evaluator = net->evaluator(1);

  const std::vector<Position> positions = randomPositions(game, 1);
  std::vector<EvalRequest> requests(positions.size());
  std::vector<EvalRequest*> batch;
  for (EvalRequest& request : requests) {
    request.position = positions[batch.size()];
    request.actions = game.legalActions(request.position);
    batch.push_back(&request);
  }
  evaluator->evaluate(batch);
  EXPECT_NE(requests.front().value, requests.back().value);
  for (const EvalRequest& together : requests) {
    EvalRequest alone = together;
    evaluator->evaluate(std::array{&alone});
    EXPECT_NEAR(alone.value.expected(), together.value.expected(), 1e-5);
    EXPECT_NEAR(alone.priors[0], together.priors[0], 1e-5);
  }
}

TEST(TorchNet, HalfPrecisionIsNearSingle) {
  const Config config = configWith({"game=breakthrough-5x6", "net.family=resnet"});
  const Game game(config.game);
  const Model model = torchLearner(cpuSpec(config, torchFamilies()))->averaged();
  const InferenceGap gap = inferenceGap(
      game, randomPositions(game, 1),
      *torchNet(model, {.device = Device::Auto, .precision = Precision::Half})->evaluator(1),
      *torchNet(model)->evaluator(1));
  EXPECT_THAT(gap.value, testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
  EXPECT_LT(gap.policy, 0.02);
}

TEST(TorchNet, BatchNormIsFoldedBeforeItIsRounded) {
  const Config config = configWith({"game=breakthrough-5x6", "net.family=resnet"});
  const Game game(config.game);
  Model model = torchLearner(cpuSpec(config, torchFamilies()))->averaged();
  // A mean and a bias that nearly cancel, and that half precision cannot tell apart.
  for (const auto& [name, value] : {std::pair("running_mean", 1000.0F), std::pair("bias", 501.0F),
                                    std::pair("running_var", 4.0F)}) {
    std::ranges::fill(model.weights.at(std::string("stem.norm.") + name).values, value);
  }
  const InferenceGap gap =
      inferenceGap(game, randomPositions(game, 1),
                   *torchNet(model, {.precision = Precision::Half})->evaluator(1),
                   *torchNet(model)->evaluator(1));
  EXPECT_LT(gap.value, 0.005);
  EXPECT_LT(gap.policy, 0.005);
}

TEST(TorchNet, SharedBatchesArePaddedToAFewSizesAndAnswerAlike) {
  std::set<std::int64_t> sizes;
  for (std::int64_t size = 1; size <= 4096; ++size) {
    sizes.insert(paddedBatchSize(size));
    ASSERT_THAT(paddedBatchSize(size),
                testing::AllOf(testing::Ge(size), testing::Le(8 + size * 3 / 2)));
  }
  EXPECT_LT(sizes.size(), 20U);

  const Game game("breakthrough-10x10");
  const Model model = randomSparseModel(game, 32, 8, 1);
  const auto shared = torchNet(model, {.batching = Batching::Shared});
  EXPECT_LT(inferenceGap(game, randomPositions(game, 1), *shared->evaluator(1),
                         *floatSparseEvaluator(model))
                .policy,
            1e-5);
}

TEST(TorchNet, RefusesAModelThatDoesNotFitItsFamily) {
  Model model = randomSparseModel(Game("breakthrough-5x5"), 8, 8, 1);
  const auto loading = [&] { torchNet(model); };
  model.architecture.family = "resnet";
  EXPECT_THAT(loading, isRefused("has no tensor"));
  model.architecture.family = "transformer";
  EXPECT_THAT(loading, isRefused("unknown architecture \"transformer\""));
}

TEST(TorchNet, CudaIsUsedOrRefusedButNeverQuietlyReplaced) {
  EXPECT_EQ(chooseDevice(Device::Cpu), Device::Cpu);
  if (chooseDevice(Device::Auto) == Device::Cuda) {
    EXPECT_EQ(chooseDevice(Device::Cuda), Device::Cuda);
  } else {
    EXPECT_THAT([] { chooseDevice(Device::Cuda); }, isRefused("no GPU"));
  }
}

TEST(TorchNet, TheOtherTestsKnowEveryFamily) {
  EXPECT_EQ(ConfigSchema(torchFamilies()).reference(), testSchema().reference());
}

}  // namespace
}  // namespace btz
