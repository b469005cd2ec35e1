#pragma once

#include "base/clock.h"
#include "train/run_totals.h"

namespace btz {

/// A limit of 0 is none.
struct StopOptions {
  double seconds = 0;
  std::uint64_t games = 0;
  std::uint64_t generations = 0;

  /// There is a limit that does not depend on the clock.
  [[nodiscard]] bool isCounted() const { return games > 0 || generations > 0; }
  [[nodiscard]] bool isUnlimited() const { return seconds == 0 && !isCounted(); }
  /// From 0 to 1, by whichever limit is nearest; always 0 without a limit.
  [[nodiscard]] double shareSpent(const RunTotals& totals) const;

  bool operator==(const StopOptions&) const = default;
};

/// What the budget allows one generation.
struct GenerationPlan {
  /// The run's totals before it.
  const RunTotals& totals;
  /// From 1.
  std::uint64_t generation;
  std::uint64_t gamesLeft;
  /// This one included.
  std::uint64_t generationsLeft;
  /// See `StopOptions::shareSpent`.
  double shareSpent;
  /// The run is limited by time alone. It cannot be repeated exactly in any case, so its threads
  /// need never wait for each other.
  bool timeAlone;
  /// For playing and learning: early enough for the last candidate to meet the gate.
  Deadline deadline;
  Deadline gateDeadline;
};

/// What a run may still spend, and the clock that it is timed by. That clock stands still while
/// the run is not running.
class Budget {
 public:
  /// The run's clock showed `seconds` at the moment `since` of now()'s.
  Budget(const StopOptions& stop, double seconds, double since)
      : stop_(stop), origin_(since - seconds), since_(since) {}

  [[nodiscard]] const StopOptions& limits() const { return stop_; }
  [[nodiscard]] double seconds() const { return now() - origin_; }
  /// On now()'s clock.
  [[nodiscard]] double end() const;

  [[nodiscard]] std::uint64_t gamesLeft(const RunTotals& totals) const;
  [[nodiscard]] std::uint64_t generationsLeft(const RunTotals& totals) const;
  [[nodiscard]] bool timeIsUp(const RunTotals& totals) const {
    return stop_.seconds > 0 && (stop_.seconds <= totals.spentBudget || now() >= end());
  }

  /// For the generation after `totals`. Its deadlines also come when `interrupt` is raised.
  [[nodiscard]] GenerationPlan plan(const RunTotals& totals,
                                    const std::atomic<bool>& interrupt) const;

 private:
  [[nodiscard]] double playDeadline(const RunTotals& totals) const;

  StopOptions stop_;
  double origin_;
  double since_;
};

}  // namespace btz
