// The hand-written float loops against plain ones. These tests need no LibTorch, so they also run
// under the sanitizers and on ARM. Each array is just as long as it has to be.
#include "nn/sparse/floats/float_kernels.h"

#include <cmath>
#include <numeric>

#include "nn/inference_gap.h"
#include "nn/resnet/float_net.h"
#include "nn/resnet_layers.h"
#include "nn/sparse/floats/gradient.h"
#include "nn/sparse/floats/row_table.h"
#include "nn/sparse/floats/thinning.h"
#include "tests/support/fixtures.h"
#include "train/training_batch.h"

namespace btz {
namespace {

using FloatList = std::vector<float>;

FloatList noiseOf(std::size_t count, Random& random, float scale = 1) {
  FloatList numbers(count);
  for (float& number : numbers) number = scale * (2 * random.uniform() - 1);
  return numbers;
}

auto isCloseTo(const FloatList& expected) {
  return testing::Pointwise(testing::FloatNear(1e-3F), expected);
}

void expectPlainRowArithmetic(const FloatKernels& kernels, std::size_t width, bool packed,
                              Random& random) {
  const std::vector<std::int32_t> chosen{4, 0, 4, 8, 2};
  FloatList table = noiseOf(9 * width, random);
  // So that packing loses nothing.
  for (float& number : table) number = std::round(128 * number) / 128;
  const FloatList factors = noiseOf(chosen.size(), random);
  const FloatList vector = noiseOf(width, random);
  FloatList plainSums = vector;
  FloatList plainProducts(chosen.size());
  for (std::size_t row = 0; row < chosen.size(); ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      plainSums[column] += (factors[row] + 1) * table[chosen[row] * width + column];
      plainProducts[row] += vector[column] * table[chosen[row] * width + column];
    }
  }
  RowTable copy(kernels, 9, width, packed);
  copy.set(0, table);
  const ChosenRows rows = copy.choose(chosen);
  EXPECT_EQ(rows.packed, packed && width % 128 == 0);
  FloatList sums = vector;
  FloatList products(chosen.size());
  kernels.addRows(rows, factors.data(), sums.data());
  kernels.addRows(rows, nullptr, sums.data());
  kernels.dotRows(rows, vector.data(), products.data());
  EXPECT_THAT(sums, isCloseTo(plainSums));
  EXPECT_THAT(products, isCloseTo(plainProducts));
}

void expectPlainActivation(const FloatKernels& kernels, std::size_t width, bool squared,
                           Random& random) {
  FloatList sums = noiseOf(width, random);
  FloatList gradients = noiseOf(width, random);
  FloatList totals = noiseOf(width, random);
  FloatList plainHidden(width);
  FloatList plainGradients(width);
  FloatList plainTotals = totals;
  for (std::size_t unit = 0; unit < width; ++unit) {
    if (sums[unit] <= 0) continue;
    plainHidden[unit] = squared ? sums[unit] * sums[unit] : sums[unit];
    plainGradients[unit] = gradients[unit] * (squared ? 2 * sums[unit] : 1);
    plainTotals[unit] += plainGradients[unit];
  }
  FloatList hidden(width);
  kernels.activate(sums, squared, hidden.data());
  kernels.chain(gradients, sums.data(), totals.data());
  EXPECT_THAT(hidden, isCloseTo(plainHidden));
  EXPECT_THAT(gradients, isCloseTo(plainGradients));
  EXPECT_THAT(totals, isCloseTo(plainTotals));
}

TEST(FloatKernels, EverySetAgreesWithPlainLoopsAtEveryWidth) {
  Random random(1);
  for (const FloatKernels& kernels : availableFloatKernels()) {
    for (const std::size_t width : {1, 7, 16, 33, 128, 255, 384, 413}) {
      SCOPED_TRACE(fmt::format("{} {}", kernels.name, width));
      for (const bool packed : {false, true})
        expectPlainRowArithmetic(kernels, width, packed, random);
      for (const bool squared : {false, true})
        expectPlainActivation(kernels, width, squared, random);
    }
  }
}

TEST(FloatKernels, ThinningDropsSmallGradientsAndKeepsTheirSum) {
  Thinning thin(0.1F);
  EXPECT_EQ(thin(-0.25F), -0.25F);
  for (const float small : {-0.01F, 0.03F}) {
    FloatList thinned(1000);
    for (float& gradient : thinned) gradient = thin(small);
    EXPECT_THAT(thinned, testing::Each(testing::AnyOf(0, std::copysign(0.1F, small))));
    EXPECT_NEAR(std::reduce(thinned.begin(), thinned.end()), 1000 * small, 0.3);
  }
}

float plainConvolutionAt(const Convolution& layer, const FloatList& input, std::size_t cell,
                         std::size_t output) {
  const std::size_t taps = layer.side * layer.side;
  const std::size_t corner = cell - layer.side / 2 * (layer.cellsPerRank + 1);
  float sum = layer.biases[output];
  for (std::size_t tap = 0; tap < taps; ++tap) {
    const std::size_t under = corner + tap / layer.side * layer.cellsPerRank + tap % layer.side;
    for (std::size_t channel = 0; channel < layer.inputs; ++channel) {
      const std::size_t row = (output / kChannelGroup * taps + tap) * layer.inputs + channel;
      sum += layer.weights[row * kChannelGroup + output % kChannelGroup] *
             input[under * layer.inputs + channel];
    }
  }
  return sum;
}

void expectPlainConvolution(BoardSize board, std::size_t side, std::size_t outputs,
                            bool accumulates, Random& random) {
  constexpr std::size_t kInputs = 5;
  const std::size_t cellsPerRank = board.width + 2;
  const std::size_t allCells = cellsPerRank * (board.height + 2);
  std::vector<std::size_t> cells(board.squares());
  for (Square square = 0; square < board.squares(); ++square)
    cells[square] = (square / board.width + 1) * cellsPerRank + square % board.width + 1;
  const FloatList weights = noiseOf(outputs * side * side * kInputs, random);
  const FloatList biases = noiseOf(outputs, random);
  const FloatList input = noiseOf(allCells * kInputs, random);
  const FloatList before = noiseOf(allCells * outputs, random);
  const Convolution layer{side,          kInputs,     outputs, weights.data(),
                          biases.data(), accumulates, cells,   cellsPerRank};

  FloatList plain = before;
  for (const std::size_t cell : cells) {
    for (std::size_t output = 0; output < outputs; ++output) {
      float& sum = plain[cell * outputs + output];
      sum =
          std::max(0.0F, (accumulates ? sum : 0) + plainConvolutionAt(layer, input, cell, output));
    }
  }
  for (const ConvolutionKernel& kernel : availableConvolutionKernels()) {
    FloatList output = before;
    kernel.convolve(layer, input.data(), output.data());
    EXPECT_THAT(output, isCloseTo(plain)) << kernel.name << ' ' << side << ' ' << outputs;
  }
}

TEST(FloatKernels, EveryConvolutionAgreesWithPlainLoops) {
  Random random(1);
  for (const BoardSize board : {BoardSize{1, 2}, BoardSize{5, 5}, BoardSize{7, 6}}) {
    for (const std::size_t groups : {1, 2, 3, 5}) {
      for (const std::size_t side : {1, 3})
        expectPlainConvolution(board, side, groups * kChannelGroup, groups % 3 == 2, random);
    }
  }
}

Model resNetOfNoise(const Game& game, int channels, Random& random) {
  constexpr int kValueHidden = 3;
  const GameShape& shape = game.shape();
  Model model{
      .game = game,
      .architecture = {
          .family = "resnet", .valueHidden = kValueHidden, .blocks = 1, .channels = channels}};
  const auto add = [&](const std::string& name, const Shape& sizes) -> FloatList& {
    const std::int64_t count =
        std::reduce(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies());
    return (model.weights[name] = {sizes, noiseOf(count, random, 0.3F)}).values;
  };
  const auto addNormed = [&](const std::string& name, const Shape& sizes) {
    add(name + ".conv.weight", sizes);
    for (const char* part : {"weight", "bias", "running_mean"})
      add(name + ".norm." + part, {sizes[0]});
    for (float& variance : add(name + ".norm.running_var", {sizes[0]})) variance += 1;
  };
  addNormed("stem", {channels, shape.inputPlanes, 3, 3});
  for (const int layer : {1, 2}) addNormed(blockLayerName(0, layer), {channels, channels, 3, 3});
  addNormed("value_planes", {kValueChannels, channels, 1, 1});
  add("policy.weight", {shape.actionsPerSquare, channels, 3, 3});
  add("policy.bias", {shape.actionsPerSquare});
  add("value_hidden.weight", {kValueHidden, std::int64_t{kValueChannels} * shape.board.squares()});
  add("value_hidden.bias", {kValueHidden});
  add("value_out.weight", {1, kValueHidden});
  add("value_out.bias", {1});
  return model;
}

TEST(FloatKernels, AWholeResNetAnswersAlikeWithEveryConvolution) {
  Random random(1);
  for (const auto& [name, channels] :
       {std::pair("breakthrough-5x6", 24), std::pair("connect-four", 5)}) {
    const Model model = resNetOfNoise(Game(name), channels, random);
    const auto portable = floatResNet(model, availableConvolutionKernels().back());
    for (const ConvolutionKernel& kernel : availableConvolutionKernels()) {
      const InferenceGap gap =
          inferenceGap(model.game, randomPositions(model.game, 1),
                       *floatResNet(model, kernel)->evaluator(1), *portable->evaluator(1));
      EXPECT_LT(gap.value + gap.policy, 1e-4) << name << ' ' << kernel.name;
    }
  }
}

/// More than one block of samples, of which some have no policy.
TrainingBatch batchOfRandomGames(const Game& game, Random& random) {
  TrainingBatch batch(game);
  for (const std::vector<Position> positions = randomPositions(game, 2); batch.size() < 300;) {
    Sample sample{.position = positions[batch.size() % positions.size()],
                  .value = Value(2 * random.uniform() - 1)};
    const ActionList legal = game.legalActions(sample.position);
    if (batch.size() % 5 > 0) sample.policy.push({.action = legal[legal.size() - 1], .share = 1});
    batch.add(sample, false);
  }
  return batch;
}

/// The rows and then the biases of each layer.
using LayerNumbers = std::vector<FloatList>;

TEST(FloatKernels, TheSparseGradientIsTheSlopeOfTheLoss) {
  constexpr float kStep = 0.003F;
  for (const char* name : {"breakthrough-5x5", "breakthrough-11x11", "connect-four"}) {
    const Game game = Game(name).seenWith(0, Game(name).rules().moveClasses());
    Random random(1);
    const TrainingBatch batch = batchOfRandomGames(game, random);
    const std::vector<Layer> layers = sparseLayers(game.shape(), {.hidden = 131, .valueHidden = 5});
    LayerNumbers numbers;
    LayerNumbers gradients;
    for (const Layer& layer : layers) {
      for (const std::size_t size : {layer.outputs * layer.inputs, layer.outputs}) {
        numbers.push_back(noiseOf(size, random, 0.1F));
        gradients.emplace_back(size);
      }
    }
    const auto loss = [&](const LayerNumbers& at, const LossWeights* weights) {
      std::vector<TrainedLayer> trained;
      for (std::size_t part = 0; part < at.size(); part += 2)
        trained.push_back(
            {layers[part / 2], at[part], at[part + 1], gradients[part], gradients[part + 1]});
      const Losses losses = backpropagate(trained, batch, weights).losses;
      return losses.at(kPolicyLoss) + losses.at(kValueLoss);
    };
    const LossWeights even;
    loss(numbers, &even);

    // Along its own gradient, the loss rises by that gradient's length.
    for (std::size_t part = 0; part < numbers.size(); ++part) {
      const FloatList& gradient = gradients[part];
      const double length =
          std::sqrt(std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0));
      const auto lossAfter = [&](float step) {
        LayerNumbers moved = numbers;
        for (std::size_t index = 0; index < gradient.size(); ++index)
          moved[part][index] += static_cast<float>(step * gradient[index] / length);
        return loss(moved, nullptr);
      };
      EXPECT_NEAR((lossAfter(kStep) - lossAfter(-kStep)) / (2 * kStep) / length, 1, 0.05)
          << name << ' ' << part;
    }
  }
}

}  // namespace
}  // namespace btz
