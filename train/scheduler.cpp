#include "train/scheduler.h"

#include <thread>

#include "base/scope_exit.h"

namespace btz {
namespace {

/// `tasks` is null for a thread that may not help.
void playAndHelp(int thread, LocalPlay& play, ForkJoin* tasks) {
  constexpr unsigned kBatchesBetweenYields = 64;
  const Stopwatch watch;
  double helpSeconds = 0;
  unsigned batches = 0;
  play.players[thread].play(play.net, play.queue, play.plan.deadline, [&] {
    // Sharing a step costs waits and cache misses, so threads help only while the learner is
    // behind.
    if (tasks == nullptr || tasks->progress() >= play.queue.progress()) return false;
    // With more threads than free cores, the thread that a step is waiting for may need this core.
    if (++batches % kBatchesBetweenYields == 0) std::this_thread::yield();
    const double seconds = tasks->help();
    helpSeconds += seconds;
    return seconds > 0;
  });
  play.workSeconds += watch.seconds() - helpSeconds;
}

}  // namespace

void learnWhilePlaying(ThreadPool& pool, int learningThreads, LocalPlay* play,
                       const std::function<void(ForkJoin&)>& learn) {
  ForkJoin tasks;
  pool.run([&](int thread) {
    if (thread == 0) {
      const ScopeExit endLearning([&] {
        if (play != nullptr) play->learnerIsBusy = false;
        tasks.close();
      });
      learn(tasks);
    }
    const bool helps = learningThreads == 0 || thread < learningThreads;
    if (play != nullptr && !play->players.empty())
      playAndHelp(thread, *play, helps ? &tasks : nullptr);
    if (helps) tasks.helpUntilClosed();
  });
}

}  // namespace btz
