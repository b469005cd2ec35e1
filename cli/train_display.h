#pragma once

#include "base/shared.h"
#include "cli/status_line.h"
#include "train/metrics.h"

namespace btz {

/// Shows a run's live progress, and logs each generation and gate decision.
class TrainDisplay {
 public:
  TrainDisplay(const StopOptions& stop, const Progress& start);

  void observe(const GenerationReport& report);

 private:
  struct Latest {
    Progress totals;
    double at = now();
    std::optional<Losses> losses = std::nullopt;
    std::size_t workers = 0;
  };

  [[nodiscard]] std::string status() const;

  StopOptions stop_;
  Progress start_;
  Shared<std::optional<Latest>> latest_;
  double startedAt_ = now();
  StatusLine line_;
};

}  // namespace btz
