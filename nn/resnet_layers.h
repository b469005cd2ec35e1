// What a `resnet`'s module, its inference and its growth must agree on.
#pragma once

#include <string>

namespace btz {

inline constexpr const char* kResNetFamily = "resnet";
inline constexpr int kValueChannels = 4;
inline constexpr double kNormEpsilon = 1e-5;

/// `layer` is 1 or 2.
inline std::string blockLayerName(int block, int layer) {
  return "block" + std::to_string(block) + "_" + std::to_string(layer);
}

}  // namespace btz
