#pragma once

#include <array>
#include <string>

#include "base/range.h"
#include "core/game.h"

namespace btz {

inline constexpr const char* kSparseFamily = "sparse";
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
  int extraPlanes = 0;
  int moveClasses = 1;

  bool operator==(const Architecture&) const = default;
};

/// The one declaration of a size, from which its config key and its entry in a model file follow.
struct LayerSize {
  const char* name;
  int Architecture::* field;
  Range range;
  const char* help;
  /// Its default follows the budget.
  bool isWidth = false;
  /// A trained net can be given a larger one; see `grown`.
  bool mayGrow = false;
  /// What a model file or a config without it has. Every size that is added needs one.
  const char* implied = nullptr;

  [[nodiscard]] std::string key() const { return std::string("net.") + name; }
};

inline constexpr LayerSize kHiddenSize{
    .name = "hidden",
    .field = &Architecture::hidden,
    .range = Range::integers(1, 4096),
    .help = "sparse: units in the first layer. Multiples of 128 waste nothing.",
    .isWidth = true,
    .mayGrow = true};
inline constexpr LayerSize kValueHiddenSize{.name = "value_hidden",
                                            .field = &Architecture::valueHidden,
                                            .range = Range::integers(1, 256),
                                            .help = "Units in the value head.",
                                            .isWidth = true,
                                            .mayGrow = true};
inline constexpr LayerSize kExtraPlanesSize{
    .name = "extra_planes",
    .field = &Architecture::extraPlanes,
    .range = Range::integers(0, 64),
    .help =
        "sparse: how many of the game's extra planes the net reads. They cost a short run more "
        "than they give.",
    .implied = "0"};
inline constexpr LayerSize kMoveClassesSize{
    .name = "move_classes",
    .field = &Architecture::moveClasses,
    .range = Range::integers(1, 8),
    .help = "sparse: how many of the game's move classes the policy tells apart; a power of two.",
    .mayGrow = true,
    .implied = "1"};
inline constexpr LayerSize kBlocksSize{.name = "blocks",
                                       .field = &Architecture::blocks,
                                       .range = Range::integers(1, 40),
                                       .help = "resnet: residual blocks.",
                                       .mayGrow = true};
inline constexpr LayerSize kChannelsSize{.name = "channels",
                                         .field = &Architecture::channels,
                                         .range = Range::integers(1, 512),
                                         .help = "resnet: channels in the tower.",
                                         .isWidth = true,
                                         .mayGrow = true};

inline constexpr std::array kLayerSizes{kHiddenSize,      kValueHiddenSize, kExtraPlanesSize,
                                        kMoveClassesSize, kBlocksSize,      kChannelsSize};

/// Null if the config key is no size.
inline const LayerSize* sizeWithKey(const std::string& key) {
  for (const LayerSize& size : kLayerSizes) {
    if (size.key() == key) return &size;
  }
  return nullptr;
}

/// The game, with the shape that such a net sees. Throws InputError if it cannot have that.
inline Game seenBy(const Architecture& net, const Game& game) {
  return net.family == kSparseFamily ? game.seenWith(net.extraPlanes, net.moveClasses) : game;
}

}  // namespace btz
