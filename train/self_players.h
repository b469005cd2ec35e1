// Self-play as a config asks for it, for the trainer and for workers alike.
#pragma once

#include <algorithm>

#include "selfplay/self_play.h"
#include "train/config/config.h"

namespace btz {

inline std::uint64_t gamesInGeneration(const Config& config) {
  return static_cast<std::uint64_t>(config.gamesPerThread) * config.threads;
}

/// One for each thread.
inline std::vector<SelfPlayer> selfPlayersFor(const Config& config, const Net& net) {
  const int batch = config.selfPlayBatch > 0 ? config.selfPlayBatch : net.bestBatch();
  std::vector<SelfPlayer> players;
  players.reserve(config.threads);
  for (int thread = 0; thread < config.threads; ++thread) {
    players.emplace_back(Game(config.game), config.search, config.selfPlay,
                         std::min(batch, config.gamesPerThread));
  }
  return players;
}

}  // namespace btz
