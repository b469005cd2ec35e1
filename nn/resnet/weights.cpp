#include "nn/resnet/weights.h"

#include <cmath>

#include "nn/resnet/convolution.h"

namespace btz {
namespace {

std::size_t inWholeGroups(std::size_t channels) {
  return (channels + kChannelGroup - 1) / kChannelGroup * kChannelGroup;
}

/// `shape` is [outputs, inputs, side, side], and a cell of its input has `stride` numbers.
ConvolutionWeights normedConvolution(const Model& model, const std::string& name,
                                     const Shape& shape, std::size_t stride) {
  const std::vector<float>& stored = model.weight(name + ".conv.weight", shape);
  const auto norm = [&](const char* part) -> const std::vector<float>& {
    return model.weight(name + ".norm." + part, {shape[0]});
  };
  const std::size_t outputs = inWholeGroups(shape[0]);
  const std::size_t taps = shape[2] * shape[3];
  ConvolutionWeights layer{.side = static_cast<std::size_t>(shape[2]),
                           .inputs = stride,
                           .outputs = outputs,
                           .weights = AlignedArray<float>(outputs * taps * stride),
                           .biases = AlignedArray<float>(outputs)};
  auto weight = stored.begin();
  for (std::int64_t output = 0; output < shape[0]; ++output) {
    const auto scale = static_cast<float>(norm("weight")[output] /
                                          std::sqrt(norm("running_var")[output] + kNormEpsilon));
    layer.biases.data()[output] = norm("bias")[output] - scale * norm("running_mean")[output];
    const std::size_t inGroup = output % kChannelGroup;
    float* first = layer.weights.data() + (output - inGroup) * taps * stride + inGroup;
    for (std::int64_t input = 0; input < shape[1]; ++input) {
      for (std::size_t tap = 0; tap < taps; ++tap) {
        first[(tap * stride + input) * kChannelGroup] = scale * *weight++;
      }
    }
  }
  return layer;
}

RowMatrix policyKernels(const Model& model, Eigen::Index stride) {
  const Eigen::Index kinds = model.game.shape().actionsPerSquare;
  const Eigen::Index channels = model.architecture.channels;
  auto weight = model.weight("policy.weight", {kinds, channels, 3, 3}).begin();
  RowMatrix rows = RowMatrix::Zero(3 * kinds, 3 * stride);
  for (Eigen::Index kind = 0; kind < kinds; ++kind) {
    for (Eigen::Index channel = 0; channel < channels; ++channel) {
      for (int tap = 0; tap < 9; ++tap) {
        rows(3 * kind + tap / 3, tap % 3 * stride + channel) = *weight++;
      }
    }
  }
  return rows;
}

/// Of a weight whose shape is that of a matrix or a vector.
RowMatrix matrixOf(const Model& model, const std::string& name, const Shape& shape) {
  const std::vector<float>& values = model.weight(name, shape);
  return RowMatrix::Map(values.data(), shape[0], std::ssize(values) / shape[0]);
}

}  // namespace

ResNetWeights::ResNetWeights(const Model& model)
    : stem(normedConvolution(model, "stem",
                             {model.architecture.channels, model.game.shape().inputPlanes, 3, 3},
                             model.game.shape().inputPlanes)),
      policy(policyKernels(model, static_cast<Eigen::Index>(stem.outputs))),
      policyBiases(model.weight("policy.bias", {model.game.shape().actionsPerSquare})),
      valuePlanes(normedConvolution(model, "value_planes",
                                    {kValueChannels, model.architecture.channels, 1, 1},
                                    stem.outputs)),
      valueHidden(matrixOf(model, "value_hidden.weight",
                           {model.architecture.valueHidden,
                            std::int64_t{kValueChannels} * model.game.shape().board.squares()})),
      valueHiddenBiases(matrixOf(model, "value_hidden.bias", {valueHidden.rows()})),
      valueOut(matrixOf(model, "value_out.weight", {1, valueHidden.rows()}).transpose()),
      valueOutBias(model.weight("value_out.bias", {1})[0]) {
  const int channels = model.architecture.channels;
  for (int block = 0; block < model.architecture.blocks; ++block) {
    for (const int layer : {1, 2}) {
      tower.push_back(normedConvolution(model, blockLayerName(block, layer),
                                        {channels, channels, 3, 3}, stem.outputs));
    }
  }
}

}  // namespace btz
