#pragma once

#include <string>
#include <vector>

#include "nn/model.h"
#include "train/config/lineage.h"
#include "train/replay_buffer.h"
#include "train/run_totals.h"

namespace btz {

/// A run between two generations.
struct RunState {
  RunTotals totals;
  /// It plays the games.
  Model best;
  /// The earlier best net that the gate checks against.
  Model anchor;
  Tensors learner;

  /// What best.safetensors and the snapshots get.
  [[nodiscard]] const Model& result() const { return totals.onTrial ? anchor : best; }
};

inline Lineage lineageOf(const RunState& state) {
  return {.games = state.totals.earlierGames,
          .widthsFollowBudget = state.best.widthsFollowBudget,
          .roundsCounters = state.best.game.roundsCounters()};
}

struct Checkpoint {
  RunState state;
  /// The resolved config that the run was last started with.
  std::string config;
  /// The files that hold the replay buffer, oldest first.
  std::vector<SampleRange> sampleFiles;
  /// How much of metrics.jsonl belongs to these generations.
  std::uint64_t metricsBytes;
};

void writeCheckpoint(const fs::path& path, const Checkpoint& checkpoint);

/// Throws DamagedFile, or InputError if it cannot be read, or this program cannot use its net.
Checkpoint readCheckpoint(const fs::path& path);

}  // namespace btz
