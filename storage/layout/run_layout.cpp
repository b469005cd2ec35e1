#include "storage/layout/run_layout.h"

#include <algorithm>
#include <array>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

/// How deep below a folder runs are looked for, so that a slip such as `report /` ends soon.
constexpr int kDeepestRuns = 4;

/// With its numbers padded, so that 9 comes before 10.
std::string sortKey(const fs::path& path) {
  constexpr std::size_t kLongestNumber = 20;
  const std::string name = path.filename().string();
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of(kDigits, at), name.size()) - at;
    const bool whole = digits > 0 && !key.ends_with('.');
    if (whole) key.append(kLongestNumber - std::min(digits, kLongestNumber), '0');
    key.append(name, at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

void collectRuns(const fs::path& folder, int depth, const OnUnreadable& onUnreadable,
                 std::vector<RunLayout>& runs) {
  if (isPresent(RunLayout{folder}.marker())) {
    runs.push_back({folder});
    return;
  }
  if (depth == 0 || !fs::is_directory(folder)) return;
  std::vector<fs::path> below = filesIn(folder);
  std::ranges::sort(below, {}, sortKey);
  for (const fs::path& path : below) {
    try {
      collectRuns(path, depth - 1, onUnreadable, runs);
    } catch (const InputError& error) {
      onUnreadable(error);
    }
  }
}

std::string numbered(std::uint64_t generation) {
  return fmt::format("{:06}.safetensors", generation);
}

}  // namespace

fs::path RunLayout::checkpoint(std::uint64_t generation) const {
  return checkpoints() / numbered(generation);
}

fs::path RunLayout::snapshot(std::uint64_t generation) const {
  return snapshots() / numbered(generation);
}

fs::path RunLayout::sampleFile(std::uint64_t first, std::uint64_t end) const {
  return replay() / fmt::format("{:012}-{:012}.samples", first, end);
}

bool RunLayout::owns(const fs::path& path) const {
  const std::vector<std::string> parts = split(path.stem().string(), '-');
  const std::uint64_t first = parseInteger(parts.front()).value_or(0);
  const std::uint64_t last = parseInteger(parts.back()).value_or(0);
  const std::array saved{config(),        resolvedConfig(),        metrics(),    best(),
                         runId(),         trainerStatus(),         workersNet(), checkpoint(first),
                         snapshot(first), sampleFile(first, last), book(),       starts(),
                         pretraining(),   derivedValues(),         parent()};
  return std::ranges::count(saved, path) > 0;
}

RunLayout findRun(const std::string& name) {
  RunLayout run{name};
  if (!isPresent(run.marker())) {
    throw InputError("{} is not a run directory", inQuotes(name));
  }
  return run;
}

std::vector<RunLayout> findRuns(const std::string& name, const OnUnreadable& onUnreadable) {
  std::vector<RunLayout> runs;
  if (isPresent(name)) collectRuns(name, kDeepestRuns, onUnreadable, runs);
  if (runs.empty()) throw InputError("{} is not a run directory, and holds none", inQuotes(name));
  return runs;
}

std::vector<std::uint64_t> generationsIn(const fs::path& folder) {
  std::vector<std::uint64_t> generations;
  for (const fs::path& path : filesIn(folder)) {
    const auto number = parseInteger(path.stem().string());
    if (number && path.filename() == numbered(*number)) generations.push_back(*number);
  }
  std::ranges::sort(generations);
  return generations;
}

std::uint64_t findSnapshot(const RunLayout& run, const std::string& wanted) {
  std::vector<std::string> kept;
  for (const std::uint64_t generation : generationsIn(run.snapshots())) {
    if (parseInteger(wanted) == static_cast<long long>(generation)) return generation;
    kept.push_back(std::to_string(generation));
  }
  throw InputError("{} has no snapshot of generation {}; it has {}", run.root.string(),
                   inQuotes(wanted), kept.empty() ? "none" : joined(kept, ", "));
}

fs::path findModel(const std::string& name) {
  if (isFolder(name)) {
    const fs::path best = RunLayout{name}.best();
    if (!isPresent(best)) throw InputError("{} is not a run: there is no {}", name, best.string());
    return best;
  }
  if (isPresent(name)) return name;
  const std::size_t at = name.rfind('@');
  if (at != std::string::npos && isPresent(name.substr(0, at)) &&
      fs::is_directory(name.substr(0, at))) {
    const RunLayout run{name.substr(0, at)};
    return run.snapshot(findSnapshot(run, name.substr(at + 1)));
  }
  throw InputError("there is no model file or run directory {}", inQuotes(name));
}

}  // namespace btz
