// Where the names that users give become nets.
#pragma once

#include <optional>
#include <span>

#include "nn/family.h"

namespace btz {

/// Stands for the net that comes with the program, for whichever game is played.
inline constexpr const char* kShippedName = "shipped";

/// The names of the games that have a shipped net.
std::vector<std::string> shippedGames();
std::optional<Model> shippedModel(const Game& game);

/// Models, and the game that they all play.
class NamedModels {
 public:
  /// A name is FILE, RUN, RUN@GENERATION or "shipped". The game is that of the models and the
  /// --game flag, or else Breakthrough. Throws InputError, also if they disagree.
  NamedModels(std::span<const std::string> names, const std::optional<std::string>& gameFlag);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Model& model(const std::string& name) const { return models_.at(name); }
  /// Throws InputError, with the name.
  [[nodiscard]] std::shared_ptr<const Net> net(const std::string& name, const MakeNet& make) const;

 private:
  Game game_;
  std::map<std::string, Model> models_;
};

}  // namespace btz
