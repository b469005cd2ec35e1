#pragma once

#include <functional>
#include <map>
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

/// A generation's numbers by name: "games", "gate/score". True and false are 1 and 0.
using MetricsRow = std::map<std::string, double>;

MetricsRow metricsRow(const GenerationMetrics& metrics);

/// The same numbers as one line of metrics.jsonl, without its newline.
std::string metricsLine(const GenerationMetrics& metrics);

using MetricsVisitor = std::function<void(const std::string& line, MetricsRow row)>;

/// Leaves out a line that is not whole, as the last of a live run may be. Throws InputError.
void forEachMetricsLine(const fs::path& path, const MetricsVisitor& visit);

}  // namespace btz
