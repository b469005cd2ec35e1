#pragma once

#include <map>

#include "io/run_layout.h"
#include "selfplay/shard.h"
#include "train/config/config.h"
#include "train/progress.h"

namespace btz {

/// Takes in workers' shards, each exactly once. A shard moves to taken/ under the number of the
/// generation that counts it, and stays there until a checkpoint holds that generation. So after a
/// crash, what the checkpoint lacks is still there to be taken again.
class Inbox {
 public:
  /// For a run whose checkpoint is of that generation.
  Inbox(RunLayout run, const Config& config, std::uint64_t savedGeneration);

  /// For the generation that `totals` is of: adds waiting shards, newest net first, until `harvest`
  /// has `mostGames` games or as many positions as the learner can use. Counts them in
  /// `totals.workers` alone.
  void takeInto(Harvest& harvest, std::uint64_t mostGames, Progress& totals);

  [[nodiscard]] bool full(const Harvest& harvest) const {
    return harvest.samples.size() >= mostPositions_;
  }

  /// Workers that have sent a shard within the last `workers.max_age` generations.
  [[nodiscard]] std::size_t activeWorkers() const { return lastHeard_.size(); }

  /// Before a checkpoint, so that no power cut can bring back a shard that it counts.
  void sync() const;
  /// After it.
  void forgetUpTo(std::uint64_t savedGeneration) const;

 private:
  std::vector<ShardName> waiting(WorkerTotals& totals);
  bool moveToTaken(const std::string& name, std::uint64_t generation);
  void refuse(const fs::path& path, const std::string& reason, WorkerTotals& totals) const;

  RunLayout run_;
  Game game_;
  std::uint64_t runId_;
  std::uint64_t maxAge_;
  std::size_t mostPositions_;
  /// The generation in which each worker last sent something.
  std::map<std::uint64_t, std::uint64_t> lastHeard_;
  /// The generation that took each recent shard, in case one comes again.
  std::map<std::string, std::uint64_t> takenLately_;
  /// Since when each half-written file has been lying there.
  std::map<std::string, double> partials_;
};

}  // namespace btz
