#pragma once

#include <array>
#include <string>

#include "base/range.h"

namespace btz {

inline constexpr const char* kSquaredRelu = "squared_relu";
inline constexpr const char* kPlainRelu = "relu";

/// A family of nets and its sizes. A family reads only those of its `Family::sizes`.
struct Architecture {
  std::string family;
  int hidden = 0;
  int valueHidden = 0;
  int blocks = 0;
  int channels = 0;
  /// The first layer's ReLU is squared.
  bool squared = true;

  bool operator==(const Architecture&) const = default;
};

/// The one declaration of a size, from which its config key and its entry in a model file follow.
struct LayerSize {
  const char* name;
  int Architecture::* field;
  Range range;
  const char* help;
  /// Its default follows the budget, and a trained net can be widened to a larger one.
  bool isWidth = false;
  /// What a model file or a config without it has. Every size that is added needs one.
  const char* implied = nullptr;

  [[nodiscard]] std::string key() const { return std::string("net.") + name; }
};

inline constexpr LayerSize kHiddenSize{
    .name = "hidden",
    .field = &Architecture::hidden,
    .range = Range::integers(1, 4096),
    .help = "sparse: units in the first layer. Multiples of 128 waste nothing.",
    .isWidth = true};
inline constexpr LayerSize kValueHiddenSize{.name = "value_hidden",
                                            .field = &Architecture::valueHidden,
                                            .range = Range::integers(1, 256),
                                            .help = "Units in the value head.",
                                            .isWidth = true};
inline constexpr LayerSize kBlocksSize{.name = "blocks",
                                       .field = &Architecture::blocks,
                                       .range = Range::integers(1, 40),
                                       .help = "resnet: residual blocks."};
inline constexpr LayerSize kChannelsSize{.name = "channels",
                                         .field = &Architecture::channels,
                                         .range = Range::integers(1, 512),
                                         .help = "resnet: channels in the tower.",
                                         .isWidth = true};

inline constexpr std::array kLayerSizes{kHiddenSize, kValueHiddenSize, kBlocksSize, kChannelsSize};

}  // namespace btz
