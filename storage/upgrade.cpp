#include "storage/upgrade.h"

#include <algorithm>

#include "base/io/json.h"
#include "storage/recovery.h"

namespace btz {

void upgradeCheckpoint(TensorFile& file) {
  auto& metadata = file.metadata;
  if (!metadata.contains("format_version") || metadata["format_version"] != "1") return;
  // Format 1 had no metadata for the fallback, and counted games only for the whole run.
  nlohmann::json run = parseJson(std::exchange(metadata["run"], ""));
  run["anchor"] = metadata;
  if (run.value("best_generation", 0.0) > 0)
    metadata["trained_games"] = std::to_string(numberIn<std::uint64_t>(run.at("games")));
  metadata["run"] = jsonText(run);

  // Version 0.1.0 had no fallback at all, so the best net becomes one.
  Tensors fallback;
  for (const auto& [name, tensor] : file.tensors) {
    if (name.starts_with("anchor.")) return;
    if (!name.starts_with("learner.")) fallback["anchor." + name] = tensor;
  }
  file.tensors.merge(fallback);
}

Config parseStoredConfig(const ConfigSchema& schema, const std::string& yaml,
                         const std::string& origin) {
  const Config parsed = schema.parse(yaml, origin);
  std::vector<std::string> implied;
  for (const LayerSize& size : kLayerSizes) {
    if (size.implied != nullptr && !parsed.givenKeys.contains(size.key()))
      implied.push_back(size.key() + '=' + size.implied);
  }
  return schema.parse(yaml, origin, implied);
}

void MetricsUpgrade::operator()(MetricsRow& row) {
  // Version 0.1.0 did not time the start-up. All threads wait through it, and hardly at all in the
  // first generation.
  if (row.contains("startup_seconds")) return;
  if (const double threads = threadsOf(row); !startupSeconds_ && threads > 0)
    startupSeconds_ = row["waiting_seconds"] / threads;
  row["startup_seconds"] = startupSeconds_.value_or(0);
}

fs::path lastConfigOf(const RunLayout& run) {
  // Version 0.1.0 wrote only config.yaml.
  return isPresent(run.resolvedConfig()) ? run.resolvedConfig() : run.config();
}

void upgradeDirectory(const RunLayout& run, const std::optional<Checkpoint>& checkpoint) {
  if (checkpoint && !isPresent(run.resolvedConfig()))
    writeAtomically(run.resolvedConfig(), checkpoint->config);
  // Version 0.1.0 put no random part in the name of a half-written file.
  removePartialFiles(run, [](const fs::path& path) {
    return path.extension() == ".partial" ? std::optional(fs::path(path).replace_extension())
                                          : std::nullopt;
  });
}

bool isExperiment(const ExperimentLayout& folder) {
  if (isPresent(folder.marker())) return true;
  // Version 0.2.0 left no marker, and its folders are known by their runs.
  if (!isPresent(folder.runs()) || !isFolder(folder.runs())) return false;
  const bool onlyRuns = !isPresent(folder.results()) && !isPresent(folder.matches());
  return std::ranges::any_of(filesIn(folder.runs()), [&](const fs::path& path) {
    const RunLayout run{path};
    return path.filename().string().find(",seed=") != std::string::npos &&
           (isPresent(ExperimentLayout::finishedMarker(run)) ||
            (onlyRuns && isPresent(run.marker())));
  });
}

}  // namespace btz
