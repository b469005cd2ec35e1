#pragma once

#include <functional>

#include "selfplay/self_play.h"
#include "selfplay/workers/inbox.h"
#include "selfplay/workers/net_publisher.h"
#include "train/budget.h"
#include "train/incumbents.h"

namespace btz {

/// One generation's games.
struct NewGames {
  GameBatch batch;
  /// The workers' part in it.
  WorkerCounts workers;
  std::size_t activeWorkers = 0;
  /// The shards that the learner had no room for.
  std::uint64_t shardsLeft = 0;
  /// Of local play, added up over the threads.
  double workSeconds = 0;
  /// The deadline came before the local threads had played their quota.
  bool cutShort = false;
};

/// What this machine's threads are to play in one generation.
struct LocalPlay {
  const GenerationPlan& plan;
  const Net& net;
  /// One for each thread; none if all games come from workers.
  std::span<SelfPlayer> players;
  std::uint64_t seed;
  std::uint64_t quota;
  /// The threads go on past the quota for as long as the learner is busy.
  bool playsOn;

  std::atomic<bool> learnerIsBusy = true;
  GameQueue queue{seed, plan.totals.games, quota, playsOn ? &learnerIsBusy : nullptr};
  /// Added up over the threads.
  std::atomic<double> workSeconds = 0;
};

/// Where a run's games come from: this machine's threads, and any workers.
class GameSource {
 public:
  struct Options {
    std::uint64_t seed;
    int threads;
    SelfPlayOptions selfPlay;
    bool playsLocally;
    WorkerOptions workers;
    /// The most that the learner takes in a generation, which bounds what workers can add.
    double samplesLearned;
  };

  /// For a run that was saved with these totals and this best net.
  GameSource(const Options& options, const RunLayout& run, const RunTotals& totals,
             const Contender& best);

  LocalPlay begin(const GenerationPlan& plan, const Net& net);
  /// The games that were played here, and those that the workers have sent meanwhile.
  NewGames collect(const LocalPlay& played);

  /// Gives the workers a new best net.
  void publish(const Model& best, std::uint64_t generation) {
    publisher_.publish(best, generation);
  }
  void announceEnd() { publisher_.announceEnd(); }

  /// Runs `save`, which writes that generation's checkpoint, so that a crash at any point loses no
  /// shard and counts none twice.
  void whileSaving(std::uint64_t generation, const std::function<void()>& save) const;

 private:
  /// Waits for workers only if there is no local play.
  void addWorkersGames(NewGames& games, const GenerationPlan& plan);
  void warnIfBehind(std::uint64_t shardsLeft);
  [[nodiscard]] std::uint64_t gamesInGeneration() const;

  Game game_;
  Options options_;
  std::vector<SelfPlayer> players_;
  Inbox inbox_;
  NetPublisher publisher_;
  /// The games that workers sent in the generation before.
  std::uint64_t workersGames_ = 0;
  int generationsBehind_ = 0;
  double nextWarning_ = 0;
};

}  // namespace btz
