#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "base/thread_team.h"
#include "mcts/search.h"

namespace btz {

/// Searches one position on several threads. A simulation takes under a microsecond, so threads
/// that shared the graph would spend their time passing its top between their caches. Instead one
/// thread owns the graph, and hands trays of positions to the others to evaluate.
class TeamSearch {
 public:
  /// `net` must outlive this. There must be two threads or more.
  TeamSearch(const Net& net, int threads);

  /// What a `Search` must have to be run by this.
  [[nodiscard]] int lanes() const { return ownLane() + 1; }

  /// As `runSearches`, but the result depends on the threads' timing.
  void run(Search& search, const Cutoff& cutoff);

 private:
  /// Apart in memory, since each is watched by another thread.
  struct alignas(128) Tray {
    std::vector<EvalRequest*> requests;
    std::atomic<bool> withHelper = false;
  };

  [[nodiscard]] int ownLane() const { return static_cast<int>(trays_.size()) * traySize_; }

  void lead(Search& search, const Cutoff& cutoff);
  void help(int thread);
  bool simulateAlone(Search& search);
  void refill(Search& search, int tray, bool wantsMore);

  int firstLoad_;
  int traySize_;
  std::vector<std::unique_ptr<Evaluator>> evaluators_;
  /// Two for each helper, which works on one while the other is filled.
  std::vector<Tray> trays_;
  std::atomic<bool> over_ = false;
  ThreadTeam team_;
};

}  // namespace btz
