#include "core/perft.h"

#include <iostream>

#include "cli/commands.h"
#include "core/notation.h"

namespace btz {

void runPerft(const PerftArguments& arguments) {
  const Game game(arguments.game);
  const Position position = arguments.fen ? parseFen(game, *arguments.fen) : game.start();
  std::cout << perft(game, position, arguments.depth) << '\n';
}

}  // namespace btz
