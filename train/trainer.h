#pragma once

#include <atomic>
#include <functional>

#include "base/thread_team.h"
#include "selfplay/self_play.h"
#include "train/budget.h"
#include "train/metrics.h"
#include "train/run_directory.h"
#include "train/workers/herald.h"
#include "train/workers/inbox.h"

namespace btz {

/// The loop. In each generation, the best net plays games while the learner works on those of the
/// generations before; then the learner's candidate meets the gate.
class Trainer {
 public:
  using Observer = std::function<void(const GenerationReport&)>;

  /// Resumes the directory's run, or starts one. The budget counts from the moment `started`.
  Trainer(RunDirectory& directory, Backend backend, double started = now());

  /// Trains until the budget is spent, or until `interrupt` is raised: then it drops the generation
  /// under way and returns false. It saves whichever way it ends, even by an exception.
  bool run(const std::atomic<bool>& interrupt, const Observer& observe = {});

  [[nodiscard]] const Progress& progress() const { return state_.progress; }
  [[nodiscard]] const std::shared_ptr<const Net>& best() const { return bestNet_; }

 private:
  /// A generation's work, which becomes part of the run only once it is complete.
  struct Generation {
    GenerationReport report;
    Harvest harvest;
    Tensors learnerState;
    /// Set if a candidate took over.
    std::optional<Model> best;
    std::shared_ptr<const Net> bestNet;
    bool last = false;
  };

  [[nodiscard]] RunState initialState();
  [[nodiscard]] bool finished() const;
  bool runGenerations(const std::atomic<bool>& interrupt, const Observer& observe);
  Generation playAndLearn(const std::atomic<bool>& interrupt);
  void takeFromWorkers(Generation& generation, const Cutoff& cutoff);
  void learn(Generation& generation, const Cutoff& cutoff);
  void gate(Generation& generation, const std::atomic<bool>& interrupt);
  void commit(Generation& generation);
  void save();

  Config config_;
  Game game_;
  RunDirectory& directory_;
  Backend backend_;
  std::unique_ptr<Learner> learner_;
  RunState state_;
  std::shared_ptr<const Net> bestNet_;
  ReplayBuffer buffer_;
  Budget budget_;
  ThreadTeam team_;
  std::vector<SelfPlayer> selfPlayers_;
  Inbox inbox_;
  Herald herald_;
  std::optional<Exam> exam_;
  Stopwatch sinceSave_;
};

}  // namespace btz
