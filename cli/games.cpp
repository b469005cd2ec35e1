#include <iostream>

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/output.h"
#include "core/notation.h"

namespace btz {

void runGames(const GamesArguments& arguments) {
  std::vector<Game> games = registeredGames();
  for (const std::string& name : shippedGames()) {
    if (std::ranges::count(games, name, &Game::name) == 0) games.emplace_back(name);
  }
  std::ranges::sort(games, {}, &Game::name);

  Json listed = Json::array();
  std::string table = fmt::format("{:<18}{:<7}{:<9}Game\n", "Name", "Grid", "Net");
  for (const Game& game : games) {
    const auto [files, ranks] = game.shape().board;
    const bool shipped = std::ranges::count(shippedGames(), game.name()) > 0;
    listed.push_back({{"name", game.name()},
                      {"title", game.about().title},
                      {"files", files},
                      {"ranks", ranks},
                      {"start", toFen(game, game.start())},
                      {"shipped_net", shipped}});
    table +=
        fmt::format("{:<18}{:<7}{:<9}{} ({})\n", game.name(), fmt::format("{}x{}", files, ranks),
                    shipped ? "shipped" : "-", game.about().title, game.about().credit);
  }
  if (arguments.json) {
    printJson({{"games", listed}});
  } else {
    std::cout << table
              << "\nOther boards are breakthrough-WxH, for 2 to 11 files and 4 to 11 ranks, and\n"
                 "breakthrough-WxH-R, with 1 to 3 rows of pawns.\n";
  }
}

}  // namespace btz
