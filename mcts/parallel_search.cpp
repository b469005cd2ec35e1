#include "mcts/parallel_search.h"

#include <algorithm>
#include <thread>

#include "mcts/search_lane.h"

namespace btz {

// Full batches are the fastest, but each leaf in flight is chosen without the others' answers.
ParallelSearch::ParallelSearch(const Net& net, int threads, std::optional<int> lanesPerThread)
    : lanesPerThread_(lanesPerThread.value_or(std::max(1, net.preferredBatchSize() / 4))),
      pool_(threads) {
  for (int thread = 0; thread < threads; ++thread) evaluators_.push_back(net.evaluator(1));
}

void ParallelSearch::run(Search& search, const Deadline& deadline) {
  EvalRequest* first = search.next();
  if (first == nullptr) return;
  evaluators_[0]->evaluate({&first, 1});
  search.expand();
  if (search.done()) return;

  stopped_ = false;
  try {
    pool_.run([&](int thread) {
      try {
        runThread(search, *evaluators_[thread], deadline);
      } catch (...) {
        stopped_ = true;
        throw;
      }
    });
  } catch (...) {
    // The leaves that were in flight would block every later simulation.
    search.graph_.clear();
    throw;
  }
}

void ParallelSearch::runThread(Search& search, Evaluator& evaluator, const Deadline& deadline) {
  SharedGraph graph(search.graph_);
  std::vector<SearchLane> lanes(lanesPerThread_, {search.game_, graph, search.position_,
                                                  search.visitLimit_, search.simulation_.request});
  std::vector<EvalRequest*> batch;
  DeadlineWatch watch(deadline);
  while (!stopped_.load(std::memory_order_relaxed)) {
    batch.clear();
    for (SearchLane& lane : lanes) {
      EvalRequest* request = lane.next();
      if (request == nullptr) break;
      batch.push_back(request);
    }
    if (!batch.empty()) {
      evaluator.evaluate(batch);
      for (SearchLane& lane : std::span(lanes).first(batch.size())) lane.expand();
      if (watch.reached()) break;
      continue;
    }
    // Visits that are given back may leave the root short of its limit again.
    for (SearchLane& lane : lanes) lane.returnToRoot();
    const NodeResult root = graph.resultOf(graph.rootId());
    if (graph.full() || root.outlook.decided()) stopped_ = true;
    if (root.visits >= search.visitLimit_ || deadline.reached()) break;
    std::this_thread::yield();
  }
  for (SearchLane& lane : lanes) lane.returnToRoot();
}

}  // namespace btz
