// How the learner and self-play share this machine's threads.
#pragma once

#include "base/fork_join.h"
#include "base/thread_pool.h"
#include "train/game_source.h"

namespace btz {

/// Thread 0 leads `learn`, and then plays. The others play from the start, but take the learner's
/// tasks whenever it lags behind the games. Only the first `learningThreads` do that; 0 is all.
/// With no `play`, they only help.
void learnWhilePlaying(ThreadPool& pool, int learningThreads, LocalPlay* play,
                       const std::function<void(ForkJoin&)>& learn);

}  // namespace btz
