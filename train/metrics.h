#pragma once

#include <optional>
#include <string>

#include "train/diagnostics.h"
#include "train/fallback.h"
#include "train/learner.h"

namespace btz {

/// What one generation did, and the run's totals after it.
struct GenerationMetrics {
  RunTotals totals;
  // Of this generation's games.
  std::uint64_t games = 0;
  std::uint64_t whiteWins = 0;
  /// Nothing in a game that has none.
  std::optional<std::uint64_t> draws;
  std::uint64_t plies = 0;
  /// The samples that it learned from.
  std::uint64_t window = 0;
  std::size_t activeWorkers = 0;
  std::uint64_t shardsLeft = 0;
  TrainStats training;
  std::optional<GateMatch> gate;
  FallbackMatch fallback;
  Diagnostics diagnostics;
};

/// One line of metrics.jsonl, without its newline. A stage that did not run adds nothing to it.
std::string metricsLine(const GenerationMetrics& metrics);

}  // namespace btz
