#pragma once

#include "storage/layout/run_layout.h"

namespace btz {

/// The names of the files in an experiment's folder.
struct ExperimentLayout {
  fs::path root;

  /// Says that the folder is an experiment's.
  [[nodiscard]] fs::path marker() const { return root / "btzero-experiment"; }
  [[nodiscard]] fs::path results() const { return root / "results.csv"; }
  [[nodiscard]] fs::path matches() const { return root / "matches.jsonl"; }
  [[nodiscard]] fs::path runs() const { return root / "runs"; }

  /// Beside a run: that it is finished, and the hashes of the files that it has read.
  static fs::path finishedMarker(const RunLayout& run) { return run.root.string() + ".done"; }
  static fs::path inputs(const RunLayout& run) { return run.root.string() + ".inputs"; }

  /// Whether `path`, which starts with `root`, is one of the experiment's own files.
  [[nodiscard]] bool owns(const fs::path& path) const {
    return path == marker() || path == results() || path == matches();
  }
};

}  // namespace btz
