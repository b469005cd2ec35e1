#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "base/thread_pool.h"
#include "mcts/search.h"

namespace btz {

/// Searches one position on several threads. They share its graph, and each evaluates its own
/// leaves: one at a time, or a batch from as many lanes if the net gains by that.
class ParallelSearch {
 public:
  /// `net` must outlive this. There must be two lanes or more in all; by default a thread has as
  /// many as suit the net.
  ParallelSearch(const Net& net, int threads, std::optional<int> lanesPerThread = {});

  /// The simulations at a time that a `Search` must have room for, to be run by this.
  [[nodiscard]] int inFlight() const { return pool_.size() * lanesPerThread_; }

  /// As `runSearches`, but the result depends on the threads' timing. Not for a Gumbel root.
  void run(Search& search, const Deadline& deadline);

 private:
  void runThread(Search& search, Evaluator& evaluator, const Deadline& deadline);

  int lanesPerThread_;
  std::vector<std::unique_ptr<Evaluator>> evaluators_;
  std::atomic<bool> stopped_ = false;
  ThreadPool pool_;
};

}  // namespace btz
