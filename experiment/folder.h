#pragma once

#include "experiment/experiment.h"
#include "storage/experiment_layout.h"

namespace btz {

/// An experiment's folder, which knows what has been trained and played in it.
class ExperimentFolder {
 public:
  /// It writes nothing yet. Throws InputError if the folder holds something else, or cannot be
  /// read.
  ExperimentFolder(fs::path root, const Backend& backend);

  [[nodiscard]] const ExperimentLayout& layout() const { return layout_; }

  /// Makes the folder if need be, and marks it as an experiment's. Throws InputError.
  void create() const;

  /// Finds a run that the same code has trained with the same config and inputs, under any name.
  /// If there is none, it names a new one after the variant and the seed, and logs why any earlier
  /// run of that name is not reused.
  RunLayout runFor(const NewRun& wanted, const Variant& variant);

  [[nodiscard]] static bool isFinished(const RunLayout& run);
  static void setFinished(const RunLayout& run, bool finished);

  /// `key` says who played, and how.
  [[nodiscard]] std::optional<Score> savedMatch(const std::string& key) const;
  void saveMatch(const std::string& key, const Score& score, Json fields);

 private:
  struct StoredRun {
    std::string config;
    std::string inputs;
    std::vector<nlohmann::json> starts;
  };

  /// Empty if the stored run can stand for the wanted one, whose config is `wantedYaml`.
  [[nodiscard]] std::string whyNotReused(const StoredRun& stored, const NewRun& wanted,
                                         const std::string& wantedYaml) const;

  ExperimentLayout layout_;
  Families families_;
  std::map<fs::path, StoredRun> runs_;
  std::map<std::string, Score> matches_;
};

}  // namespace btz
