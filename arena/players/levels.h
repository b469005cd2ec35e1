#pragma once

#include <array>

#include "arena/players/player.h"

namespace btz {

/// A way to make a player weaker, for people to play against.
struct Level {
  const char* name;
  /// The chance that a move is a random one instead.
  float randomMoveRate;
  /// The nodes of a net, and the depth of the baseline; 0 is no limit.
  std::uint64_t nodes;
  int depth;
};

inline constexpr std::array kLevels{Level{"Beginner", 0.6F, 1, 1},  Level{"Casual", 0.3F, 1, 1},
                                    Level{"Improver", 0.12F, 1, 2}, Level{"Club", 0, 1, 3},
                                    Level{"Expert", 0, 20, 5},      Level{"Master", 0, 500, 7},
                                    Level{"Full strength", 0, 0, 0}};

/// `level` counts from 1. No level thinks for longer than a second.
Contestant atLevel(const Game& game, PlayerFactory player, bool isBaseline, int level);

}  // namespace btz
