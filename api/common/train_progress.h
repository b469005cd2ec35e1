#pragma once

#include "base/guarded.h"
#include "storage/run_directory.h"

namespace btz {

void warnIfUnlimited(const Config& config);

/// Logs what is trained or resumed, and which settings have changed.
void announceStart(const RunDirectory& directory, const RunTotals& totals);

/// For a run whose budget ended before it had a trained net, with the cause.
void warnIfNothingWasTrained(const Config& config, const RunTotals& totals);

/// What there is to say of a run while it trains.
class TrainProgress {
 public:
  TrainProgress(const StopOptions& stop, const RunTotals& start) : stop_(stop), start_(start) {
    latest_.set({.totals = start});
  }

  /// Returns a line for the log, with the generation's losses and the gate's decision.
  std::string observe(const Generation& generation);

  /// One line; for any thread.
  [[nodiscard]] std::string status() const;

 private:
  struct Latest {
    RunTotals totals;
    double at = now();
    Losses losses;
    std::size_t workers = 0;
  };

  StopOptions stop_;
  RunTotals start_;
  Guarded<Latest> latest_;
};

}  // namespace btz
