#include <iostream>

#include <fmt/format.h>

#include "arena/analyst.h"
#include "cli/analysis_nets.h"
#include "cli/output.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr std::uint32_t kNodesInPosition = 200'000;
constexpr std::size_t kPliesShown = 8;

Json toJson(const Game& game, const Position& position, const std::vector<ExaminedMove>& moves) {
  Json json{{"game", game.name()}, {"fen", toFen(game, position)}, {"moves", Json::array()}};
  for (const ExaminedMove& move : moves) {
    json["moves"].push_back({{"move", moveText(game, position.mover, move.action)},
                             {"prior", move.prior},
                             {"visits", move.visits},
                             {"value", move.value.expected()},
                             {"wins_in", winsInJson(move.outlook)},
                             {"line", words(lineText(game, position, move.line))}});
  }
  return json;
}

std::string chanceText(const RootMove& move) {
  return move.outlook.decided() ? outlookText(move.outlook)
                                : fmt::format("{:.1f}%", 100 * move.value.chanceToWin());
}

}  // namespace

void analysePosition(const AnalyseArguments& arguments) {
  AnalysisNets nets(arguments);
  const std::string fen = arguments.fen.value_or("");
  const Game game = nets.namedGame().value_or(gameOfFen(fen));
  const Position position = parseFen(game, fen);
  const std::vector<ExaminedMove> moves =
      Analyst(game, nets.forGame(game), arguments.nodes.value_or(kNodesInPosition))
          .examine(position);
  if (arguments.json) {
    printJson(toJson(game, position, moves));
    return;
  }
  if (const auto winner = game.winner(position)) {
    std::cout << fmt::format("{} has won.\n", nameOf(*winner));
    return;
  }
  std::cout << fmt::format(
      "In {}, {} to move: {}{}\n\nMove      Prior   Visits   Value       Chance  Line\n",
      game.name(), nameOf(position.mover), chanceText(moves[0]),
      moves[0].outlook.decided() ? "" : " to win");
  for (const ExaminedMove& move : moves) {
    std::cout << fmt::format(
        "{:<8}{:>6.1f}%{:>9}{:>+8.3f}{:>13}  {}\n", moveText(game, position.mover, move.action),
        100 * move.prior, move.visits, move.value.expected(), chanceText(move),
        lineText(game, position,
                 std::span(move.line).first(std::min(kPliesShown, move.line.size()))));
  }
}

}  // namespace btz
