#include "storage/recovery.h"

#include "base/io/checksummed_file.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

bool holdsOtherThan(const fs::path& path, const Model& model) {
  if (!isPresent(path)) return false;
  // Read first, so that a file which cannot be read is an error, and is not replaced.
  const std::string bytes = readFile(path, UINTMAX_MAX);
  try {
    return toModel(parseSafetensors(bytes, path.string()), path.string()).weights != model.weights;
  } catch (const InputError&) {
    return true;
  }
}

constexpr std::array kRecoveredKinds{"best-", "snapshot-", "checkpoint-", "metrics-", "openings-"};

bool isRecovered(const RunLayout& run, const fs::path& path) {
  const auto begins = [&](const char* kind) { return path.filename().string().starts_with(kind); };
  return path.parent_path() == run.recovered() && std::ranges::any_of(kRecoveredKinds, begins);
}

std::string keepCopy(const RunLayout& run, const fs::path& path, const std::string& label) {
  return keepRecovered(run, label, path.extension(), readFile(path, UINTMAX_MAX)).filename();
}

}  // namespace

fs::path keepRecovered(const RunLayout& run, const std::string& label, const std::string& extension,
                       std::string_view bytes) {
  fs::path path = run.recovered() / fmt::format("{}-{:08x}{}", label, checksum(bytes), extension);
  fs::create_directory(run.recovered());
  writeAtomically(path, bytes);
  return path;
}

void rollBackNets(const RunLayout& run, const RunState& state) {
  std::vector<std::string> kept;
  const auto moveAway = [&](const fs::path& path, const char* kind, std::uint64_t generation) {
    if (generation <= state.totals.generation) return;
    kept.push_back(keepCopy(run, path, fmt::format("{}-{:06}", kind, generation)));
    fs::remove(path);
  };
  if (holdsOtherThan(run.best(), state.result())) kept.push_back(keepCopy(run, run.best(), "best"));
  for (const std::uint64_t generation : generationsIn(run.snapshots()))
    moveAway(run.snapshot(generation), "snapshot", generation);
  for (const std::uint64_t generation : generationsIn(run.checkpoints()))
    moveAway(run.checkpoint(generation), "checkpoint", generation);
  if (!kept.empty()) {
    logWarning(
        "The newest sound checkpoint is of generation {}, and the run resumes from it. The nets "
        "that this would replace are kept in {}: {}",
        state.totals.generation, run.recovered().string(), joined(kept, ", "));
  }
  saveModel(run.best(), state.result());
}

void removePartialFiles(const RunLayout& run,
                        std::optional<fs::path> (*targetOf)(const fs::path&)) {
  for (const fs::path& folder : {run.root, run.checkpoints(), run.snapshots(), run.replay(),
                                 run.recovered(), run.workers()}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
      const auto target = targetOf(entry.path());
      if (target && (run.owns(*target) || isRecovered(run, *target))) fs::remove(entry.path());
    }
  }
}

}  // namespace btz
