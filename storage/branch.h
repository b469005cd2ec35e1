// A branch is a run that begins as a copy of another, its parent. The parent is only read, and may
// be training meanwhile.
#pragma once

#include "storage/run_start.h"

namespace btz {

struct BranchPoint {
  RunLayout parent;
  /// The N of RUN@N; else the branch begins at the newest checkpoint.
  std::optional<std::string> snapshot;

  /// As the user gave it.
  [[nodiscard]] std::string name() const {
    return parent.root.string() + (snapshot ? '@' + *snapshot : "");
  }
};

/// Whether `run` was branched there, and has been saved since. It then resumes as any run does.
bool hasBranched(const RunLayout& run, const BranchPoint& point);

/// It only reads. Throws InputError if `run` holds other training, or the parent cannot go on with
/// `config`.
RunStart branchStart(const RunLayout& run, const BranchPoint& point, const Config& config,
                     const ConfigSchema& schema);

/// Copies the parent's metrics, snapshots and starts up to that checkpoint, and its samples.
void copyParent(const BranchPoint& point, const Checkpoint& checkpoint, const RunLayout& run);

}  // namespace btz
