#pragma once

#include <atomic>
#include <functional>

#include "base/shared.h"
#include "base/thread_team.h"
#include "selfplay/shard.h"
#include "train/config/schema.h"
#include "train/learner.h"
#include "train/workers/bulletin.h"

namespace btz {

/// A worker: plays games with a run's best net, and leaves them in the run's inbox.
class RemotePlayer {
 public:
  struct Options {
    int threads;
    /// In place of the run's, which is for the trainer's machine.
    std::string device;
    /// How long to wait for a sign of life from the trainer.
    double patienceSeconds;
  };

  struct Totals {
    std::uint64_t shards = 0;
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
  };

  using MakeBackend = std::function<Backend(const Config&)>;

  /// The run need not exist yet.
  RemotePlayer(RunLayout run, Options options, const ConfigSchema& schema, MakeBackend makeBackend);

  /// Until the run ends, or `interrupt` is raised: then it returns false. Throws if the trainer
  /// stays silent.
  bool work(const std::atomic<bool>& interrupt);

  [[nodiscard]] const Totals& totals() const { return totals_; }

 private:
  /// What to play, as of one bulletin.
  struct Assignment {
    Bulletin bulletin;
    Config config;
    std::shared_ptr<const Net> net;
  };

  // The calling thread follows the trainer, another plays, and a third writes.
  bool follow(const std::atomic<bool>& interrupt);
  void takeUp(const Bulletin& bulletin);
  void keepPlaying();
  void send(const Assignment& assignment, Harvest harvest, Worker& writer);

  RunLayout run_;
  Options options_;
  const ConfigSchema& schema_;
  MakeBackend makeBackend_;
  const std::uint64_t id_ = freshId();

  Shared<std::shared_ptr<const Assignment>> assignment_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> runEnded_ = false;
  /// Our shards that were still in the inbox at the last look.
  std::vector<fs::path> untaken_;
  int failuresInARow_ = 0;
  Totals totals_;
};

}  // namespace btz
