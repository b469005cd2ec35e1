#pragma once

#include <map>

#include "cli/commands.h"
#include "core/evaluator.h"

namespace btz {

/// Chooses what `analyse` thinks with: the user's net where it plays the game, else the shipped
/// one, else random rollouts, with a warning.
class AnalysisNets {
 public:
  /// Throws InputError.
  explicit AnalysisNets(const AnalyseArguments& arguments);

  /// That of --game or --net, if either is given.
  [[nodiscard]] const std::optional<Game>& namedGame() const { return namedGame_; }
  std::shared_ptr<const Net> forGame(const Game& game);

 private:
  std::optional<Game> namedGame_;
  bool netGiven_;
  std::map<std::string, std::shared_ptr<const Net>> nets_;
};

}  // namespace btz
