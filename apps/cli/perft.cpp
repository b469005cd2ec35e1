
#include "apps/cli/command_line.h"
#include "core/notation.h"

namespace btz {
namespace {

struct PerftArguments {
  int depth = 0;
  std::string game = kDefaultGame;
  std::optional<std::string> fen;
};

void runPerft(const PerftArguments& arguments, Context& /*context*/) {
  const Game game(arguments.game);
  const Position position = arguments.fen ? parseFen(game, *arguments.fen) : game.start();
  std::cout << game.rules().perft(position, arguments.depth) << '\n';
}

}  // namespace

void addPerft(CLI::App& app) {
  Command command(app, "perft", "Count the move sequences of a length",
                  "5 --game breakthrough-6x6");
  PerftArguments& arguments = command.runs(runPerft);
  command.number("DEPTH", arguments.depth, {0, kMaxGamePlies}, "Plies")
      ->required()
      ->default_str("");
  command.option("--game", arguments.game, "The game")->capture_default_str();
  command.text("--fen", arguments.fen, "The position (default: the start)");
}

}  // namespace btz
