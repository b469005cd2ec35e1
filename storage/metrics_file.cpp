#include "storage/metrics_file.h"

#include <fcntl.h>

#include "base/system/log.h"
#include "storage/recovery.h"

namespace btz {
namespace {

/// Gives `events` the lines that are kept.
File openRolledBack(const RunLayout& run, std::uint64_t generation, EventFile& events) {
  const fs::path path = run.metrics();
  if (!isPresent(path)) writeAtomically(path, "");
  const auto isKept = [&](const MetricsRow& row) {
    return row.at("generation") <= static_cast<double>(generation);
  };
  std::uint64_t bytes = 0;
  std::uint64_t lines = 0;
  std::string later;
  forEachMetricsLine(path, [&](const std::string& line, MetricsRow row) {
    if (!isKept(row)) {
      later += line + '\n';
      return;
    }
    bytes += line.size() + 1;
    ++lines;
    events.append(std::move(row));
  });
  if (!later.empty()) {
    logWarning(
        "The generations after {} are in no checkpoint, and will be played again. Their metrics "
        "are kept in {}",
        generation, keepRecovered(run, "metrics", ".jsonl", later).string());
  }
  if (lines < generation) {
    logWarning("{} has whole lines for only {} of the run's {} generations.", path.string(), lines,
               generation);
  }
  if (bytes != fs::file_size(path)) {
    writeAtomically(path, [&](File& file) {
      forEachMetricsLine(path, [&](const std::string& line, const MetricsRow& row) {
        if (isKept(row)) file.write(line + '\n');
      });
    });
  }
  return {path, O_WRONLY | O_APPEND};
}

}  // namespace

MetricsFile::MetricsFile(const RunLayout& run, const RunTotals& saved)
    : events_(run.root, saved.seconds), lines_(openRolledBack(run, saved.generation, events_)) {}

void MetricsFile::append(const GenerationMetrics& metrics) {
  lines_.write(metricsLine(metrics) + '\n');
  events_.append(metricsRow(metrics));
}

}  // namespace btz
