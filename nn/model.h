#pragma once

#include <string>

#include "base/io/safetensors.h"
#include "core/game.h"
#include "nn/architecture.h"

namespace btz {

/// A net as it is stored: all that is needed to play it, export it, or train it further.
struct Model {
  /// Its planes are those that this net reads.
  Game game;
  Architecture architecture;
  Tensors weights;
  /// The games of self-play that it has learned from, in all runs; 0 if its file does not say.
  std::uint64_t trainedGames = 0;
  /// Its widths are the defaults for its budget, and so may follow a larger one.
  bool widthsFollowBudget = false;
  /// The build that trained it, or empty.
  std::string build;
  /// For a user's module, some of its answers, by which another class is told from it; or empty.
  std::string module;

  /// Throws InputError if the weight is missing or has another shape.
  [[nodiscard]] const std::vector<float>& weight(const std::string& name, const Shape& shape) const;
};

bool allFinite(const Tensors& tensors);

/// How nets for the game see its counters, as a model file and an ONNX file say it.
const char* countersName(const Game& game);

TensorFile toTensorFile(const Model& model);
/// The file may be of any older format. Throws InputError if it is no model that can be used.
Model toModel(TensorFile file);
/// The same, and the error names `origin`.
Model toModel(TensorFile file, const std::string& origin);

/// If the file's game is no longer the one that it was trained on, this takes away all that it says
/// of that game and that training, so that its weights can be used. Returns whether it did.
bool forgetChangedGame(TensorFile& file);

void saveModel(const fs::path& path, const Model& model);
Model loadModel(const fs::path& path);

}  // namespace btz
