#pragma once

#include <utility>

#include "nn/resnet/float_net.h"
#include "nn/torch/module.h"

namespace btz {

/// Null where LibTorch is asked for, or is faster: on a GPU, and for a wide net in bfloat16.
inline std::shared_ptr<const Net> ownResNet(const Model& model, const InferenceOptions& options) {
  const bool wide = std::cmp_greater(model.architecture.channels, kChannelGroup);
  const Precision precision =
      wide ? choosePrecision(options.precision, Device::Cpu) : options.precision;
  const bool suits = chooseDevice(options.device) == Device::Cpu &&
                     options.batching != Batching::Shared && precision != Precision::Half;
  return suits ? floatResNet(model) : nullptr;
}

inline Family resNetFamily() {
  static constexpr std::array kSizes{kValueHiddenSize, kBlocksSize, kChannelsSize};
  return {.name = "resnet",
          .makeModule = makeResNetModule,
          .sizes = kSizes,
          .makeNet = ownResNet,
          .quickBatchSize = 384,
          .quickReuse = 3,
          .unusedKeys = "net.activation learner.mirror_tie"};
}

}  // namespace btz
