#include "storage/metrics_file.h"

#include <fstream>

#include <fcntl.h>

#include "base/io/json.h"
#include "base/system/log.h"
#include "storage/recovery.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

/// Empty if the line is not whole.
MetricsRow rowOf(const std::string& line) {
  MetricsRow row;
  const auto add = [&](const std::string& name, const nlohmann::json& value) {
    if (value.is_number()) row[name] = value;
    if (value.is_boolean()) row[name] = value.get<bool>() ? 1 : 0;
  };
  for (const nlohmann::json& fields : parseJsonLines(line)) {
    for (const auto& [name, value] : fields.items()) {
      add(name, value);
      if (!value.is_object()) continue;
      for (const auto& [part, number] : value.items())
        add(fmt::format("{}/{}", name, part), number);
    }
  }
  if (!row.contains("generation") || !row.contains("seconds")) return {};
  // Readers turn the generation into an integer, which it must fit.
  return row["generation"] < 0 || row["generation"] > 1e15 ? MetricsRow() : row;
}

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
  forEachMetricsLine(run, [&](const std::string& line, MetricsRow row) {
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
      forEachMetricsLine(run, [&](const std::string& line, const MetricsRow& row) {
        if (isKept(row)) file.write(line + '\n');
      });
    });
  }
  return {path, O_WRONLY | O_APPEND};
}

}  // namespace

double threadsOf(MetricsRow& row) {
  const double allThreads =
      row["selfplay_seconds"] + row["learn_seconds"] + row["gate_seconds"] + row["waiting_seconds"];
  return row["seconds"] > 0 ? allThreads / row["seconds"] : 0;
}

void forEachMetricsLine(const RunLayout& run,
                        const std::function<void(const std::string&, MetricsRow)>& visit) {
  std::ifstream file(run.metrics());
  MetricsUpgrade upgrade;
  for (std::string line; std::getline(file, line);) {
    MetricsRow row = rowOf(line);
    if (row.empty()) continue;
    upgrade(row);
    visit(line, std::move(row));
  }
  if (!file.eof()) {
    throw InputError("cannot read {}: {}", run.metrics().string(),
                     std::generic_category().message(errno));
  }
}

MetricsFile::MetricsFile(const RunLayout& run, const RunTotals& saved)
    : events_(run.root, saved.seconds), lines_(openRolledBack(run, saved.generation, events_)) {}

void MetricsFile::append(const Generation& generation) {
  const std::string line = metricsLine(generation);
  lines_.write(line + '\n');
  events_.append(rowOf(line));
}

}  // namespace btz
