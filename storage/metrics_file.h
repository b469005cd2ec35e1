#pragma once

#include "storage/event_file.h"
#include "storage/layout/run_layout.h"

namespace btz {

/// A run's metrics.jsonl, and its copy for TensorBoard.
class MetricsFile {
 public:
  /// Keeps the whole lines of the generations up to `saved`; later ones will be played again.
  MetricsFile(const RunLayout& run, const RunTotals& saved);

  void append(const GenerationMetrics& metrics);
  void sync() { lines_.sync(); }
  [[nodiscard]] std::uint64_t size() const { return lines_.size(); }

 private:
  EventFile events_;
  File lines_;
};

}  // namespace btz
