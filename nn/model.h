#pragma once

#include <string>

#include "base/io/safetensors.h"
#include "base/range.h"
#include "core/game.h"

namespace btz {

inline constexpr const char* kSquaredRelu = "squared_relu";
inline constexpr const char* kPlainRelu = "relu";

/// A family of net and its sizes. A family reads only the sizes that concern it.
struct Architecture {
  static constexpr Range kHiddenRange = Range::integers(1, 4096);
  static constexpr Range kValueHiddenRange = Range::integers(1, 256);
  static constexpr Range kBlocksRange = Range::integers(1, 40);
  static constexpr Range kChannelsRange = Range::integers(1, 512);

  std::string family;
  int hidden = 0;
  int valueHidden = 0;
  int blocks = 0;
  int channels = 0;
  /// The first layer's ReLU is squared.
  bool squared = true;

  bool operator==(const Architecture&) const = default;
};

/// A net as it is stored: all that is needed to play it, export it, or train it further.
struct Model {
  /// With the planes that this net reads.
  Game game;
  Architecture architecture;
  Tensors weights;
  /// The games of self-play that it has learned from, in all runs; 0 if its file does not say.
  std::uint64_t trainedGames = 0;
  /// Its widths are the defaults for its budget, and so may follow a larger one.
  bool widthsFollowBudget = false;
  /// The build that trained it, and what a user's module needs to know itself again; or empty.
  std::string build;
  std::string module;

  /// Throws InputError if the weight is missing or has another shape.
  [[nodiscard]] const std::vector<float>& weight(const std::string& name, const Shape& shape) const;
};

bool allFinite(const Tensors& tensors);

TensorFile toTensorFile(const Model& model);
/// Throws InputError if the file is no model that this version can use.
Model toModel(TensorFile file);
/// The same, and the error names `origin`.
Model toModel(TensorFile file, const std::string& origin);

/// If the file's game is no longer the one that it was trained on, this takes away all that it says
/// of that game and that training, so that its weights can be used. Returns whether it did.
bool forgetChangedGame(TensorFile& file);

void saveModel(const fs::path& path, const Model& model);
Model loadModel(const fs::path& path);

}  // namespace btz
