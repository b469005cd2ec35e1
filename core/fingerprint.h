#pragma once

#include <cstdint>
#include <vector>

#include "core/game.h"

namespace btz {

/// Hashes of what a game does in a fixed set of random games. They do not depend on how its code is
/// written, and they miss a change that shows in none of those games. Model files hold them, so the
/// way in which they are made is part of that format.
struct Fingerprint {
  /// Of the legal moves, the pieces and the results, all as White sees the board.
  std::uint32_t rules;
  /// Of the move that each action stands for.
  std::uint32_t actions;
  /// Of each plane that a net sees.
  std::vector<std::uint32_t> planes;
};

/// The first call for a game takes some milliseconds.
Fingerprint fingerprintOf(const Game& game);

}  // namespace btz
