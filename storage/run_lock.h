#pragma once

#include "storage/layout/run_layout.h"

namespace btz {

/// A file manager's own files do not count. Throws InputError if the folder cannot be read.
bool holdsNothing(const fs::path& folder);

/// Also true of a run that has lost its marker.
bool isRun(const fs::path& folder);

/// Throws InputError unless the folder is absent, empty, or a run.
void requireRunOrEmpty(const RunLayout& run);

/// One trainer's lock on the marker of a run directory. The system releases it when the trainer
/// dies, and a process that is forked from the trainer has no share in it.
class RunLock {
 public:
  /// Makes the directory and its marker if need be. Throws InputError if another trainer has the
  /// lock, or the run's format is newer than ours.
  explicit RunLock(const RunLayout& run);

  /// Before the first write, so that an older btzero refuses the run and does not think it damaged.
  void markCurrentFormat();

 private:
  /// The open marker, which a forked child lets go of.
  struct Marker : File {
    explicit Marker(const fs::path& path);
    ~Marker();
  };

  Marker marker_;
  bool isCurrent_ = false;
};

}  // namespace btz
