
#include "apps/cli/command_line.h"
#include "core/notation.h"

namespace btz {
namespace {

struct PerftArguments {
  int depth = 0;
  std::string game = kDefaultGame;
  std::optional<std::string> fen;
};

void runPerft(const PerftArguments& arguments) {
  const Game game(arguments.game);
  const Position position = arguments.fen ? parseFen(game, *arguments.fen) : game.start();
  std::cout << game.rules().perft(position, arguments.depth) << '\n';
}

}  // namespace

void addPerft(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "perft", "Count the move sequences of a length",
                                         "5 --game breakthrough-6x6", runPerft);
  command.add_option("DEPTH", arguments.depth, "Plies")
      ->required()
      ->transform(within({0, kMaxGamePlies}));
  command.add_option("--game", arguments.game, "The game")->capture_default_str();
  command.add_option("--fen", arguments.fen, "The position (default: the start)")
      ->check(notEmpty());
}

}  // namespace btz
