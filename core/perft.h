#pragma once

#include <cstdint>

#include "core/game.h"

namespace btz {

/// The number of move sequences of exactly `depth` plies.
std::uint64_t perft(const Game& game, const Position& position, int depth);

}  // namespace btz
