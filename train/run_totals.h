#pragma once

#include <cstdint>

#include "selfplay/workers/worker_counts.h"

namespace btz {

/// A run's totals after a whole number of generations.
struct RunTotals {
  std::uint64_t generation = 0;
  double seconds = 0;
  /// The part of that which passed before the first generation of each start.
  double startupSeconds = 0;
  std::uint64_t games = 0;
  std::uint64_t positions = 0;
  /// The games that the net of `init_from` had learned from.
  std::uint64_t earlierGames = 0;

  std::uint64_t steps = 0;
  /// Those from before the optimiser last began afresh, as it does when the net grows.
  std::uint64_t stepsBeforeOptimiser = 0;
  std::uint64_t samplesLearned = 0;
  /// Samples from this number on have not yet been in any batch.
  std::uint64_t firstUnseen = 0;
  /// `steps` when the last candidate was made.
  std::uint64_t candidateSteps = 0;

  std::uint64_t bestGeneration = 0;
  /// No net has yet proved stronger than that of `init_from`: see trial.h.
  bool onTrial = false;
  std::uint64_t accepted = 0;
  std::uint64_t refused = 0;
  /// About the longest that a recent gate took; 0 before the first.
  double slowGateSeconds = 0;
  /// `positions` at the last match against the fallback, and how long that match took.
  std::uint64_t fallbackPositions = 0;
  double fallbackMatchSeconds = 0;
  /// The `stop.seconds` under which the run ran out of time, or 0. `seconds` cannot tell that,
  /// since a run ends a little early.
  double spentBudget = 0;

  WorkerCounts workers;

  // These are added up over the threads.
  double selfPlaySeconds = 0;
  double learnSeconds = 0;
  double gateSeconds = 0;
  double threadSeconds = 0;

  /// The generation that gave the net in best.safetensors.
  [[nodiscard]] std::uint64_t resultGeneration() const { return onTrial ? 0 : bestGeneration; }

  /// The threads' time outside those three stages, saving included.
  [[nodiscard]] double waitingSeconds() const {
    return threadSeconds - selfPlaySeconds - learnSeconds - gateSeconds;
  }
};

}  // namespace btz
