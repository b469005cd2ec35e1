#include <torch/nn/modules/batchnorm.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>
#include <torch/utils.h>

#include "nn/resnet/float_net.h"
#include "nn/resnet_layers.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

/// A convolution and the batch norm after it.
class NormedConvolution : public torch::nn::Module {
 public:
  NormedConvolution(int inputs, int outputs, int side)
      : convolution_(register_module(
            "conv",
            torch::nn::Conv2d(
                torch::nn::Conv2dOptions(inputs, outputs, side).padding(side / 2).bias(false)))),
        norm_(register_module(
            "norm",
            torch::nn::BatchNorm2d(torch::nn::BatchNormOptions(outputs).eps(kNormEpsilon)))) {}

  torch::Tensor forward(const torch::Tensor& input) {
    return convolution_->bias.defined() ? convolution_(input) : norm_(convolution_(input));
  }

  void foldNorm() {
    const torch::NoGradGuard noGradients;
    const torch::Tensor scale = norm_->weight * (norm_->running_var + norm_->options.eps()).rsqrt();
    convolution_->weight.mul_(scale.view({-1, 1, 1, 1}));
    convolution_->bias = register_parameter("bias", norm_->bias - scale * norm_->running_mean);
  }

  static OnnxGraph::Name writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& input,
                                   const std::string& name) {
    return graph.batchNorm(graph.convolution(input, name + ".conv"), name + ".norm");
  }

 private:
  torch::nn::Conv2d convolution_;
  torch::nn::BatchNorm2d norm_;
};

/// AlphaZero's residual tower. The policy head is a convolution with one channel for each kind of
/// move from a square.
class ResNetModule final : public PolicyValueModule {
 public:
  ResNetModule(const GameShape& shape, const Architecture& size)
      : stem_(normed("stem", shape.inputPlanes, size.channels, 3)),
        policy_(register_module(
            "policy",
            torch::nn::Conv2d(
                torch::nn::Conv2dOptions(size.channels, shape.actionsPerSquare, 3).padding(1)))),
        valuePlanes_(normed("value_planes", size.channels, kValueChannels, 1)),
        valueHidden_(register_module(
            "value_hidden",
            torch::nn::Linear(kValueChannels * shape.board.squares(), size.valueHidden))),
        valueOut_(register_module("value_out", torch::nn::Linear(size.valueHidden, 1))) {
    for (int block = 0; block < size.blocks; ++block) {
      blocks_.push_back(
          {.first = normed(blockLayerName(block, 1), size.channels, size.channels, 3),
           .second = normed(blockLayerName(block, 2), size.channels, size.channels, 3)});
    }
  }

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    torch::Tensor trunk =
        stem_->forward(planes.contiguous(torch::MemoryFormat::ChannelsLast)).relu_();
    for (const Block& block : blocks_) {
      trunk = block.second->forward(block.first->forward(trunk).relu_()).add_(trunk).relu_();
    }
    const torch::Tensor valuePlanes = valuePlanes_->forward(trunk).relu_().flatten(1);
    return {.policy = policy_(trunk).permute({0, 2, 3, 1}).flatten(1),
            .value = valueOut_(valueHidden_(valuePlanes).relu_())};
  }

  void foldNormalisation() override {
    for (const auto& child : children()) {
      if (auto* layer = child->as<NormedConvolution>()) layer->foldNorm();
    }
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph, const OnnxGraph::Name& planes) const override {
    const auto layer = [&](const OnnxGraph::Name& input, const std::string& name) {
      return NormedConvolution::writeOnnx(graph, input, name);
    };
    auto trunk = graph.relu(layer(planes, "stem"));
    for (int block = 0; block < std::ssize(blocks_); ++block) {
      const auto inner = graph.relu(layer(trunk, blockLayerName(block, 1)));
      trunk = graph.relu(graph.apply("Add", {layer(inner, blockLayerName(block, 2)), trunk}));
    }
    const auto bySquare = graph.apply("Transpose", {graph.convolution(trunk, "policy")},
                                      {{"perm", Shape{0, 2, 3, 1}}});
    const auto valuePlanes = graph.flatten(graph.relu(layer(trunk, "value_planes")));
    return {
        .policy = graph.flatten(bySquare),
        .value = graph.linear(graph.relu(graph.linear(valuePlanes, "value_hidden")), "value_out")};
  }

 private:
  using Layer = std::shared_ptr<NormedConvolution>;
  struct Block {
    Layer first;
    Layer second;
  };

  Layer normed(const std::string& name, int inputs, int outputs, int side) {
    return register_module(name, std::make_shared<NormedConvolution>(inputs, outputs, side));
  }

  Layer stem_;
  std::vector<Block> blocks_;
  torch::nn::Conv2d policy_;
  Layer valuePlanes_;
  torch::nn::Linear valueHidden_;
  torch::nn::Linear valueOut_;
};

/// Null where LibTorch is asked for, or is faster: on a GPU, and for a wide net in bfloat16.
std::shared_ptr<const Net> ownResNet(const Model& model, const InferenceOptions& options) {
  const bool wide = std::cmp_greater(model.architecture.channels, kChannelGroup);
  const Precision precision =
      wide ? choosePrecision(options.precision, Device::Cpu) : options.precision;
  const bool suits = chooseDevice(options.device) == Device::Cpu &&
                     options.batching != Batching::Shared && precision != Precision::Half;
  return suits ? floatResNet(model) : nullptr;
}

}  // namespace

ModulePointer makeResNetModule(const GameShape& shape, const Architecture& architecture) {
  return std::make_shared<ResNetModule>(shape, architecture);
}

Family resNetFamily() {
  static constexpr std::array kSizes{kValueHiddenSize, kBlocksSize, kChannelsSize};
  return {.name = kResNetFamily,
          .makeModule = makeResNetModule,
          .sizes = kSizes,
          .makeNet = ownResNet,
          .quickBatchSize = 384,
          .quickReuse = 3,
          .unusedKeys = "net.activation learner.mirror_tie"};
}

}  // namespace btz
