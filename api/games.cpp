#include "api/games.h"

#include "base/system/log.h"
#include "catalog/nets.h"
#include "core/notation.h"
#include "core/registry.h"

namespace btz {

std::vector<ListedGame> listGames() {
  const std::vector<std::string> shipped = shippedGames();
  std::vector<std::string> faults;
  std::vector<ListedGame> games;
  for (const Game& game : registeredGames(&faults))
    games.push_back({game, std::ranges::count(shipped, game.name()) > 0});
  for (const std::string& fault : faults) logWarning("A game is left out: {}", fault);
  // The other boards of a series.
  for (const std::string& name : shipped) {
    try {
      if (const Game game(name); game.spec().series != name) games.push_back({game, true});
    } catch (const InputError&) {
      // A user's game has the same name, and `faults` has said so.
      continue;
    }
  }
  std::ranges::sort(games, {}, [](const ListedGame& listed) { return listed.game.name(); });
  return games;
}

CheckedGame checkGame(const std::string& name) {
  constexpr std::int64_t kCheckedPositions = 100'000;
  const Game game(name);
  return {.game = game, .report = checkRules(game, kCheckedPositions)};
}

Json toJson(const CheckedGame& checked) {
  const auto& [game, report] = checked;
  return {{"game", game.name()},
          {"games", report.games},
          {"positions", report.positions},
          {"white_wins", report.whiteWins},
          {"draws", report.draws},
          {"longest_game", report.longestGame},
          {"most_moves", report.mostMoves},
          {"actions", game.shape().actions()},
          {"input_planes", game.shape().inputPlanes}};
}

Json toJson(const std::vector<ListedGame>& games) {
  Json listed = Json::array();
  for (const auto& [game, hasShippedNet] : games) {
    listed.push_back({{"name", game.name()},
                      {"title", game.spec().title},
                      {"files", game.shape().board.width},
                      {"ranks", game.shape().board.height},
                      {"start", toFen(game, game.start())},
                      {"shipped_net", hasShippedNet}});
  }
  return {{"games", listed}};
}

}  // namespace btz
