#pragma once

#include <map>
#include <optional>
#include <string>

#include "arena/exam.h"
#include "train/gate.h"
#include "train/lesson.h"

namespace btz {

/// What one generation did, and the run's totals after it.
struct GenerationReport {
  Progress totals;
  std::uint64_t games = 0;
  std::uint64_t whiteWins = 0;
  std::uint64_t plies = 0;
  std::uint64_t window = 0;
  std::size_t activeWorkers = 0;
  Lesson lesson;
  std::optional<Disagreement> quantisationGap;
  std::optional<GateDecision> gate;
  /// Of the best net, without search.
  std::optional<Accuracy> exact;
};

/// One line of metrics.jsonl, without its newline.
std::string metricsLine(const GenerationReport& report);

/// A line's numbers by name: "games", "gate/score". True and false are 1 and 0.
using MetricsRow = std::map<std::string, double>;

/// Nothing for a line that is not whole, as the last of a live run may be.
std::optional<MetricsRow> parseMetricsLine(const std::string& line);
std::vector<MetricsRow> readMetrics(const fs::path& path);

}  // namespace btz
