#pragma once

#include <string>
#include <string_view>

#include "core/game.h"
#include "io/safetensors.h"

namespace btz {

inline constexpr std::string_view kSparseFamily = "sparse";

inline constexpr const char* kSquaredRelu = "squared_relu";
inline constexpr const char* kPlainRelu = "relu";

/// A family of net and its sizes. A family reads only the sizes that concern it.
struct Architecture {
  static constexpr int kMaxHidden = 4096;
  static constexpr int kMaxValueHidden = 256;
  static constexpr int kMaxBlocks = 40;
  static constexpr int kMaxChannels = 512;

  std::string family;
  int hidden = 0;
  int valueHidden = 0;
  int blocks = 0;
  int channels = 0;
  /// The first layer's ReLU is squared.
  bool squared = true;

  bool operator==(const Architecture&) const = default;
};

/// A net at rest: all that is needed to play it, export it, or train it further.
struct Model {
  Game game;
  Architecture architecture;
  Tensors weights;

  /// Throws InputError if the weight is missing or has another shape.
  [[nodiscard]] const std::vector<float>& weight(const std::string& name, const Shape& shape) const;
};

bool allFinite(const Tensors& tensors);

TensorFile toTensorFile(const Model& model);
/// Throws InputError if the file is no model that this version can use.
Model toModel(TensorFile file);

void saveModel(const fs::path& path, const Model& model);
Model loadModel(const fs::path& path);

}  // namespace btz
