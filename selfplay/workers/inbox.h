#pragma once

#include <deque>
#include <map>

#include "selfplay/workers/polling.h"
#include "selfplay/workers/shard.h"
#include "selfplay/workers/worker_counts.h"
#include "storage/layout/run_layout.h"

namespace btz {

/// Takes in workers' shards, each exactly once. A shard moves to taken/ under the number of the
/// generation that counts it, and stays there until a checkpoint holds that generation. So after a
/// crash, what the checkpoint lacks is still there to be taken again.
class Inbox {
 public:
  /// What one generation can still take.
  struct Request {
    std::uint64_t generation;
    /// That of the best net. A shard's age is how often the best net has changed since it was
    /// played.
    std::uint64_t bestGeneration;
    std::uint64_t games;
    std::size_t samples;
  };

  struct Delivery {
    GameBatch batch;
    WorkerCounts counts;
    /// The shards that still wait, since the request was full.
    std::uint64_t shardsLeft;
  };

  /// For a run whose checkpoint is of `savedGeneration`. Shards over `maxAge` are dropped.
  Inbox(RunLayout run, Game game, int maxAge, std::uint64_t savedGeneration);

  /// Takes waiting shards whole, newest net first, until it has the games or the samples asked for.
  Delivery take(const Request& request);

  /// Workers that have sent a shard in recent generations.
  [[nodiscard]] std::size_t activeWorkers() const { return lastHeard_.size(); }

  /// Before a checkpoint, so that no power cut can bring back a shard that it counts.
  void sync() const;
  /// After it.
  void forgetUpTo(std::uint64_t savedGeneration) const;

 private:
  /// The generation of the oldest net whose shards are still taken.
  std::uint64_t oldestNet(std::uint64_t bestGeneration);
  std::vector<ShardName> waiting(WorkerCounts& counts);
  bool moveToTaken(const std::string& name, std::uint64_t generation);
  void refuse(const fs::path& path, const std::string& reason, WorkerCounts& counts) const;

  RunLayout run_;
  Game game_;
  std::uint64_t runId_;
  std::uint64_t maxAge_;

  /// The generations of the latest best nets. Of those before a resume, only the last is known.
  std::deque<std::uint64_t> bestNets_;
  /// The generation in which each worker last sent something.
  std::map<std::uint64_t, std::uint64_t> lastHeard_;
  /// The generation that took each recent shard, in case one comes again.
  std::map<std::string, std::uint64_t> takenLately_;
  /// Since when each half-written file has been lying there.
  std::map<std::string, double> partials_;
  RepeatedWarning unreadable_;
};

}  // namespace btz
