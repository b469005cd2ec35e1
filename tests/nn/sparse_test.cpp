#include "nn/inference_gap.h"
#include "nn/sparse/floats/float_net.h"
#include "nn/sparse/weights.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

InferenceGap gapToFloats(const Model& model, const Kernels& kernels) {
  return inferenceGap(model.game, randomPositions(model.game, 2),
                      *quantisedNet(model, kernels)->evaluator(1), *floatSparseEvaluator(model));
}

TEST(Sparse, EveryKernelSetIsCloseToEigensFloats) {
  for (const Kernels& kernels : availableKernels()) {
    for (const Game& game : fullySeenGames()) {
      for (const int hidden : {7, 256, 384}) {
        SCOPED_TRACE(fmt::format("{} {} {}", kernels.name, game.name(), hidden));
        const InferenceGap gap = gapToFloats(randomSparseModel(game, hidden, 13, 1), kernels);
        EXPECT_LT(gap.value, 0.004);
        EXPECT_LT(gap.policy, 0.015);
      }
    }
  }
}

TEST(Sparse, DotProductsAreExactOnEitherSideOfWhatSixteenBitsHold) {
  constexpr std::size_t kWidth = 2 * kWidthStep;
  AlignedArray<std::int8_t> rows(kWidth);
  std::fill_n(rows.data(), kWidth, -INT8_MAX);
  const std::array<std::uint16_t, kRowStep> chosen{};
  for (const Kernels& kernels : availableKernels()) {
    for (const int third : {4, 5, kMaxActivation}) {
      AlignedArray<std::int8_t> activations(kWidth);
      // AVX2 would add these three in one lane.
      activations.data()[kWidthStep] = activations.data()[kWidthStep + 33] = kMaxActivation;
      activations.data()[kWidthStep + 96] = static_cast<std::int8_t>(third);
      std::array<std::int32_t, kRowStep> products{};
      kernels.dotRows(activations.data(), rows.data(), kWidth, chosen, products.data());
      EXPECT_THAT(products, testing::Each(-INT8_MAX * (2 * kMaxActivation + third)))
          << kernels.name;
    }
  }
}

TEST(Sparse, APlainReluIsAnotherNetAndAsCloseToTheFloats) {
  const Model squared = randomSparseModel(Game("breakthrough"), 256, 13, 1);
  Model plain = squared;
  plain.architecture.squared = false;
  for (const Kernels& kernels : availableKernels()) {
    const InferenceGap gap = gapToFloats(plain, kernels);
    EXPECT_LT(gap.value, 0.003);
    EXPECT_LT(gap.policy, 0.015);
  }
  EXPECT_GT(inferenceGap(plain.game, randomPositions(plain.game, 2), *floatSparseEvaluator(plain),
                         *floatSparseEvaluator(squared))
                .policy,
            0.1);
}

TEST(Sparse, ThatMeasureTellsTwoNetsApart) {
  const Game game("breakthrough");
  const Model first = randomSparseModel(game, 256, 13, 1);
  const Model second = randomSparseModel(game, 256, 13, 2);
  const InferenceGap gap = inferenceGap(
      game, randomPositions(game, 2), *floatSparseEvaluator(first), *floatSparseEvaluator(second));
  EXPECT_GT(gap.value, 0.03);
  EXPECT_GT(gap.policy, 0.3);
}

void expectTheAnswersOfFreshPortableEvaluators(const Model& model) {
  const auto portable = quantisedNet(model, availableKernels().back());
  for (const Kernels& kernels : availableKernels()) {
    const auto net = quantisedNet(model, kernels);
    const auto experienced = net->evaluator(1);
    for (const Position& position : randomPositions(model.game, 2)) {
      const InferenceGap gap =
          inferenceGap(model.game, {&position, 1}, *experienced, *portable->evaluator(1));
      ASSERT_EQ(gap.value + gap.policy, 0) << kernels.name;
    }
  }
}

TEST(Sparse, AnswersAreTheSameBitsWhateverTheKernelsOrWhatWasAskedBefore) {
  for (const Game& game : fullySeenGames()) {
    // A wide net remembers more of what it was asked.
    for (const int width : {384, 640}) {
      expectTheAnswersOfFreshPortableEvaluators(randomSparseModel(game, width, 32, 1));
    }
  }
}

/// A net in which `position` takes every sum of the first layer as far as any input could: to
/// `scale`, or in every other unit to minus that. The heads undo the scale.
Model modelAtItsLimit(const Game& game, const Position& position, float scale) {
  std::vector<float> input(game.shape().inputs());
  game.denseInput(position, input);
  const float term = scale / static_cast<float>(std::ranges::count(input, 1.0F) + 1);
  Model model = randomSparseModel(game, 128, 8, 1);
  auto weight = model.weights["input.weight"].values.begin();
  for (int unit = 0; float& bias : model.weights["input.bias"].values) {
    bias = unit++ % 2 == 0 ? term : -term;
    for (const float active : input) *weight++ = active * bias;
  }
  for (const char* head : {"policy.weight", "value_hidden.weight"}) {
    for (float& value : model.weights[head].values) value /= scale * scale;
  }
  return model;
}

TEST(Sparse, NoWeightsOutgrowTheQuantisedRange) {
  const Game game("breakthrough");
  for (const float scale : {1e-4F, 1.0F, 1e4F}) {
    // They differ in their number of inputs, and so in how the weights are rounded.
    for (const Position& position : randomPositions(game, 1)) {
      const Model model = modelAtItsLimit(game, position, scale);
      for (const Kernels& kernels : availableKernels()) {
        const InferenceGap gap =
            inferenceGap(game, {&position, 1}, *quantisedNet(model, kernels)->evaluator(1),
                         *floatSparseEvaluator(model));
        ASSERT_LT(gap.value, 0.01) << kernels.name << ' ' << scale;
        ASSERT_LT(gap.policy, 0.03) << kernels.name << ' ' << scale;
      }
    }
  }
}

}  // namespace
}  // namespace btz
