#pragma once

#include "train/replay_buffer.h"

namespace btz {

struct OpeningCounts {
  struct Opening {
    Line line;
    int games;
  };

  /// Commonest first.
  std::vector<Opening> openings;
  /// Those that began without random plies; only they show what the net prefers.
  int games = 0;
};

/// Finds the first `plies` of the games in the buffer's window.
OpeningCounts countOpenings(const Game& game, const ReplayBuffer& buffer, std::size_t plies);

}  // namespace btz
