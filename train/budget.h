#pragma once

#include "base/clock.h"
#include "train/config/config.h"
#include "train/progress.h"

namespace btz {

/// What a run may still spend, and the clock that it is timed by. That clock stands still while
/// the run is not running.
class Budget {
 public:
  /// The run's clock showed `seconds` at the moment `since` of now()'s.
  Budget(const StopOptions& stop, double seconds, double since)
      : stop_(stop), origin_(since - seconds), since_(since) {}

  [[nodiscard]] double seconds() const { return now() - origin_; }
  [[nodiscard]] std::uint64_t gamesLeft(const Progress& progress) const;

  [[nodiscard]] bool timeIsUp(const Progress& progress) const {
    return stop_.seconds > 0 && (stop_.seconds <= progress.spentBudget || now() >= end());
  }

  /// Nothing in such a run can be repeated exactly, so its threads need never wait for each other.
  [[nodiscard]] bool timeAlone() const { return stop_.seconds > 0 && stop_.games == 0; }

  /// From 0 to 1, by whichever limit is nearer; always 0 without a limit.
  [[nodiscard]] double shareSpent(const Progress& progress) const;

  // On now()'s clock.
  /// When playing and learning must end, for the last candidate to meet the gate in time.
  [[nodiscard]] double lastCall(const Progress& progress) const;
  [[nodiscard]] double end() const;

 private:
  StopOptions stop_;
  double origin_;
  double since_;
};

/// The learning rate for step number `step`, counted from 1.
double learningRate(const LearnerOptions& options, std::uint64_t step, double shareSpent);

}  // namespace btz
