#pragma once

#include "storage/layout/run_layout.h"
#include "train/config/config.h"
#include "train/generation.h"

namespace btz {

/// A run between two generations.
struct RunState {
  RunTotals totals;
  /// It plays the games.
  Model best;
  /// See `Incumbents`.
  Model fallback;
  /// Empty if the learner is to begin afresh from `best`, grown to the size that the config has.
  Tensors learner;

  /// What best.safetensors and the snapshots get.
  [[nodiscard]] const Model& result() const { return totals.onTrial ? fallback : best; }
};

inline Lineage lineageOf(const RunState& state) {
  return {.games = state.totals.earlierGames,
          .widthsFollowBudget = state.best.widthsFollowBudget,
          .roundsCounters = state.best.game.roundsCounters()};
}

/// What a trainer begins with.
struct RunOrigin {
  /// Nothing if the run is new.
  std::optional<RunState> saved;
  ReplayBuffer buffer{{}};
  /// For a new run: the net of `init_from`, and the one that has learned from `init_games`.
  std::optional<Model> initialNet;
  std::optional<Model> pretrainedNet;
};

/// Where a run comes from, and where its results go. `RunDirectory` keeps them on disk.
class RunStore {
 public:
  virtual ~RunStore() = default;

  [[nodiscard]] virtual const Config& config() const = 0;
  /// Where the trainer and its workers meet.
  [[nodiscard]] virtual const RunLayout& layout() const = 0;
  /// Can be called once.
  virtual RunOrigin takeOrigin() = 0;

  virtual void appendMetrics(const Generation& generation) = 0;
  virtual void keepSnapshot(std::uint64_t generation, const Model& net) = 0;
  /// Does nothing if this generation is saved already.
  virtual void save(RunState state, const ReplayBuffer& buffer) = 0;
};

}  // namespace btz
