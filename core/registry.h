// The games that are linked into the program. `Game`'s constructor finds one by its name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.h"
#include "core/game.h"

namespace btz {

struct UnknownGame : InputError {
  using InputError::InputError;
};

/// Every game, without the conformance checks; a series once, on its usual board. A game that is
/// declared wrongly is left out, and `faults` is told why.
std::vector<Game> registeredGames(std::vector<std::string>* faults = nullptr);

/// The game that a FEN is most likely of: the one that starts so, or else the first that can read
/// it, the default game on a board of its size before all others. If none can, that one names the
/// fault best.
Game gameOfFen(std::string_view fen);

}  // namespace btz
