// How earlier versions stored a run's own files. Each comes through here as it is loaded, so that
// the code that uses it never meets an older form. The same is done for a model file by
// `toModel`, for samples by `SampleBlock`'s constructor, and for a config's keys by `currentKey`.
#pragma once

#include "storage/checkpoint.h"
#include "storage/experiment_layout.h"
#include "storage/metrics_file.h"
#include "train/config/schema.h"

namespace btz {

/// Throws nlohmann::json::exception or InputError if the file is damaged.
void upgradeCheckpoint(TensorFile& file);

/// The resolved config of a run, which lacks the sizes that were added since.
Config parseStoredConfig(const ConfigSchema& schema, const std::string& yaml,
                         const std::string& origin);

/// For the rows of one metrics.jsonl, in order.
class MetricsUpgrade {
 public:
  void operator()(MetricsRow& row);

 private:
  std::optional<double> startupSeconds_;
};

/// The file that holds the config of the run's last start.
fs::path lastConfigOf(const RunLayout& run);

/// For the trainer that has locked the run, and resumes from that checkpoint, if any.
void upgradeDirectory(const RunLayout& run, const std::optional<Checkpoint>& checkpoint);

/// Whether an experiment has made the folder. Throws InputError if it cannot be read.
bool isExperiment(const ExperimentLayout& folder);

}  // namespace btz
