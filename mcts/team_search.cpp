#include "mcts/team_search.h"

#include <algorithm>
#include <thread>

#include "base/scope_exit.h"

namespace btz {
namespace {

/// Full trays are the fastest, but each position in flight is chosen without the answers to the
/// others. That costs a short search more than it gains, so trays grow with the search.
constexpr int kFirstTray = 2;
constexpr int kFullTray = 6;
constexpr std::uint32_t kVisitsForOneMore = 2500;

/// A wait is mostly far shorter than a sleep could be. Yielding now and then lets the thread that
/// is waited for run, where there are more threads than cores.
class Spinner {
 public:
  void idle() {
    if (++turns_ % 2048 == 0) std::this_thread::yield();
  }

 private:
  unsigned turns_ = 0;
};

}  // namespace

TeamSearch::TeamSearch(const Net& net, int threads)
    : firstLoad_(std::max(kFirstTray, net.bestBatch() / 4)),
      traySize_(std::max(kFullTray, firstLoad_)),
      trays_(2UL * (threads - 1)),
      team_(threads) {
  for (int thread = 0; thread < threads; ++thread) evaluators_.push_back(net.evaluator(1));
  for (Tray& tray : trays_) tray.requests.reserve(traySize_);
}

void TeamSearch::run(Search& search, const Cutoff& cutoff) {
  if (!simulateAlone(search)) return;
  over_ = false;
  team_.run([&](int thread) {
    const ScopeExit releaseTheOthers([this] { over_ = true; });
    if (thread == 0) {
      lead(search, cutoff);
    } else {
      help(thread);
    }
  });
}

bool TeamSearch::simulateAlone(Search& search) {
  EvalRequest* request = search.next(ownLane());
  if (request == nullptr) return false;
  evaluators_[0]->evaluate({&request, 1});
  search.absorb(ownLane());
  return true;
}

void TeamSearch::refill(Search& search, int tray, bool wantsMore) {
  std::vector<EvalRequest*>& requests = trays_[tray].requests;
  const int firstLane = tray * traySize_;
  // The answers are in another core's cache.
  for (const EvalRequest* request : requests) {
    __builtin_prefetch(&request->value);
    __builtin_prefetch(&request->priors[16]);
  }
  for (int i = 0; i < std::ssize(requests); ++i) search.absorb(firstLane + i);
  requests.clear();
  const int load =
      std::min(traySize_, firstLoad_ + static_cast<int>(search.visits() / kVisitsForOneMore));
  for (int i = 0; wantsMore && i < load; ++i) {
    EvalRequest* request = search.next(firstLane + i);
    if (request == nullptr) break;
    requests.push_back(request);
  }
  if (!requests.empty()) trays_[tray].withHelper.store(true, std::memory_order_release);
}

void TeamSearch::lead(Search& search, const Cutoff& cutoff) {
  CutoffWatch watch(cutoff);
  Spinner spinner;
  for (bool wantsMore = true, waiting = true; waiting && !over_;) {
    bool allAway = true;
    waiting = false;
    for (int tray = 0; tray < std::ssize(trays_); ++tray) {
      if (!trays_[tray].withHelper.load(std::memory_order_acquire)) {
        allAway = false;
        refill(search, tray, wantsMore);
      }
      waiting = waiting || !trays_[tray].requests.empty();
    }
    if (allAway && !(wantsMore && simulateAlone(search))) {
      spinner.idle();
    } else {
      // Not on idle turns: they are so short that the watch would learn to look too rarely.
      wantsMore = wantsMore && !watch.reached();
    }
  }
}

void TeamSearch::help(int thread) {
  const std::span<Tray> own = std::span(trays_).subspan(2UL * (thread - 1), 2);
  for (Spinner spinner; !over_.load(std::memory_order_relaxed); spinner.idle()) {
    for (Tray& tray : own) {
      if (!tray.withHelper.load(std::memory_order_acquire)) continue;
      for (const EvalRequest* request : tray.requests) {
        __builtin_prefetch(&request->position);
        __builtin_prefetch(&request->actions);
        __builtin_prefetch(&request->actions[24]);
        __builtin_prefetch(&request->value, 1);
        __builtin_prefetch(&request->priors[16], 1);
      }
      evaluators_[thread]->evaluate(tray.requests);
      tray.withHelper.store(false, std::memory_order_release);
    }
  }
}

}  // namespace btz
