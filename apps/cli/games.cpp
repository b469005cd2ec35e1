#include "api/games.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

struct GamesArguments {
  std::optional<std::string> check;
};

void printGameList(const std::vector<ListedGame>& games) {
  std::cout << fmt::format("{:<18}{:<7}{:<9}Game\n", "Name", "Grid", "Net");
  for (const auto& [game, hasShippedNet] : games) {
    const auto [files, ranks] = game.shape().board;
    const std::string_view credit = game.spec().credit;
    std::cout << fmt::format("{:<17} {:<7}{:<9}{}{}\n", game.name(),
                             fmt::format("{}x{}", files, ranks), hasShippedNet ? "shipped" : "-",
                             game.spec().title, credit.empty() ? "" : fmt::format(" ({})", credit));
  }
  std::cout << "\nOther boards are breakthrough-WxH, for 2 to 11 files and 4 to 11 ranks, and\n"
               "breakthrough-WxH-R, with 1 to 3 rows of pawns.\n";
}

void printCheck(const CheckedGame& checked) {
  const auto& [game, report] = checked;
  std::cout << fmt::format(
      "{} passes the checks, in {} positions of {} random games.\n"
      "White won {}, Black won {}, and {} were drawn. The longest had {} plies.\n"
      "A position had up to {} moves. A net has {} input planes and {} actions.\n",
      game.name(), report.positions, report.games, report.whiteWins,
      report.games - report.whiteWins - report.draws, report.draws, report.longestGame,
      report.mostMoves, game.shape().inputPlanes, game.shape().actions());
}

void runGames(const GamesArguments& arguments, Context& context) {
  if (arguments.check) {
    context.show(checkGame(*arguments.check), printCheck);
  } else {
    context.show(listGames(), printGameList);
  }
}

}  // namespace

void addGames(CLI::App& app) {
  Command command(app, "games", "List the games, or check one's rules", "--check sortie");
  command.text("--check", command.runs(runGames).check, "Run the conformance checks on this game")
      ->type_name("NAME");
  command.jsonFlag("the result");
}

}  // namespace btz
