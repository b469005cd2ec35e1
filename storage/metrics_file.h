#pragma once

#include "storage/layout/run_layout.h"
#include "storage/tensorboard/event_file.h"
#include "train/generation.h"

namespace btz {

/// One line of metrics.jsonl, without its newline. A stage that did not run adds nothing to it.
std::string metricsLine(const Generation& generation);

/// A generation's numbers by name: "games", "gate/score". True and false are 1 and 0.
using MetricsRow = std::map<std::string, double>;

/// How many threads the run has had, on average. Times that the row lacks become 0.
double threadsOf(MetricsRow& row);

/// Leaves out a line that is not whole, as the last of a live run may be. Throws InputError.
void forEachMetricsLine(const RunLayout& run,
                        const std::function<void(const std::string& line, MetricsRow row)>& visit);

/// A run's metrics.jsonl, and its copy for TensorBoard.
class MetricsFile {
 public:
  /// Keeps the whole lines of the generations up to `saved`; later ones will be played again.
  MetricsFile(const RunLayout& run, const RunTotals& saved);

  void append(const Generation& generation);
  void sync() { lines_.sync(); }

 private:
  EventFile events_;
  File lines_;
};

}  // namespace btz
