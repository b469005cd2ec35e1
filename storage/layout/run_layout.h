#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/io/files.h"

namespace btz {

/// The names of the files in a run directory.
struct RunLayout {
  fs::path root;

  /// Says that the folder is a run, and in which format. Its trainer holds a lock on it.
  [[nodiscard]] fs::path marker() const { return root / "btzero-run"; }
  [[nodiscard]] fs::path config() const { return root / "config.yaml"; }
  /// What the last start used. config.yaml is a copy of it, which the user may edit.
  [[nodiscard]] fs::path resolvedConfig() const { return root / "resolved.yaml"; }
  /// The values in config.yaml that nobody gave, and that followed the machine or the budget.
  [[nodiscard]] fs::path derivedValues() const { return root / "derived.json"; }
  /// The positions of `selfplay.openings`, as the last start read them.
  [[nodiscard]] fs::path book() const { return root / "resolved-openings.txt"; }
  /// A line for each start: the program, the machine and the command.
  [[nodiscard]] fs::path starts() const { return root / "starts.jsonl"; }
  /// In a branch: the run or the snapshot that it began as a copy of.
  [[nodiscard]] fs::path parent() const { return root / "branched-from.txt"; }
  /// What came of `init_games`.
  [[nodiscard]] fs::path pretraining() const { return root / "init-games.json"; }
  [[nodiscard]] fs::path log() const { return root / "train.log"; }
  /// The log's older half, under the name that spdlog gives it.
  [[nodiscard]] fs::path olderLog() const { return root / "train.1.log"; }
  [[nodiscard]] fs::path metrics() const { return root / "metrics.jsonl"; }
  [[nodiscard]] fs::path best() const { return root / "best.safetensors"; }
  [[nodiscard]] fs::path checkpoints() const { return root / "checkpoints"; }
  [[nodiscard]] fs::path snapshots() const { return root / "snapshots"; }
  [[nodiscard]] fs::path replay() const { return root / "replay"; }
  /// Copies of the files that a resume has replaced.
  [[nodiscard]] fs::path recovered() const { return root / "recovered"; }

  // What passes between the trainer and its workers.
  [[nodiscard]] fs::path workers() const { return root / "workers"; }
  [[nodiscard]] fs::path runId() const { return workers() / "run-id"; }
  [[nodiscard]] fs::path trainerStatus() const { return workers() / "bulletin.json"; }
  [[nodiscard]] fs::path workersNet() const { return workers() / "net.safetensors"; }
  [[nodiscard]] fs::path inbox() const { return workers() / "inbox"; }
  [[nodiscard]] fs::path taken() const { return workers() / "taken"; }
  [[nodiscard]] fs::path refused() const { return workers() / "refused"; }

  [[nodiscard]] fs::path checkpoint(std::uint64_t generation) const;
  [[nodiscard]] fs::path snapshot(std::uint64_t generation) const;
  [[nodiscard]] fs::path sampleFile(std::uint64_t first, std::uint64_t end) const;

  /// Whether `path`, which starts with `root`, is the name of a file that a trainer saves.
  [[nodiscard]] bool owns(const fs::path& path) const;
};

/// Throws InputError if `name` is no run directory.
RunLayout findRun(const std::string& name);

using OnUnreadable = std::function<void(const InputError&)>;

/// The run that `name` is, or else all in that folder and those below it, in the order of their
/// names. A folder below it that cannot be read goes to `onUnreadable`. Throws InputError if there
/// is none.
std::vector<RunLayout> findRuns(const std::string& name, const OnUnreadable& onUnreadable);

/// The generations of the checkpoints or snapshots in a folder, in order. Throws InputError if it
/// cannot be read.
std::vector<std::uint64_t> generationsIn(const fs::path& folder);

/// The generation that N names in RUN@N. Throws InputError if the run has no such snapshot.
std::uint64_t findSnapshot(const RunLayout& run, const std::string& wanted);

/// The model file that a user means by FILE, RUN or RUN@GENERATION. Throws InputError if none.
fs::path findModel(const std::string& name);

}  // namespace btz
