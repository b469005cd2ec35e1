#pragma once

#include "api/experiment.h"

namespace btz {

/// An experiment's folder, which knows what has been trained and played in it.
class ExperimentFolder {
 public:
  /// It writes nothing yet.
  ExperimentFolder(fs::path root, const Backend& backend);

  /// The run that this program has trained there with that config and those inputs, whatever its
  /// name, or else a new one that is named after the variant and the seed.
  RunLayout runFor(const NewRun& wanted, const Variant& variant);

  [[nodiscard]] static bool isFinished(const RunLayout& run);
  static void setFinished(const RunLayout& run, bool finished);

  /// `key` says who played, and how.
  [[nodiscard]] std::optional<Score> savedMatch(const std::string& key) const;
  void saveMatch(const std::string& key, const Score& score, Json fields);

 private:
  [[nodiscard]] fs::path matchesFile() const { return root_ / "matches.jsonl"; }

  fs::path root_;
  ConfigSchema schema_;
  /// By their resolved configs and their inputs.
  std::map<std::string, RunLayout> runs_;
  std::string matchLines_;
  std::map<std::string, Score> matches_;
};

}  // namespace btz
