#pragma once

#include "api/solve.h"

namespace btz {

/// What `solve` would find, if a win or a loss is near enough to need no net, large table or
/// thread. Trying takes a fraction of a millisecond.
std::optional<Solution> solveAtOnce(const Game& game, const Position& position, bool allMoves);

}  // namespace btz
