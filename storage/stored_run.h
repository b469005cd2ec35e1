// Reading what a run has saved, for its trainer and for those who only look.
#pragma once

#include <optional>

#include "base/io/checksummed_file.h"
#include "storage/checkpoint.h"
#include "storage/layout/run_layout.h"
#include "train/config/schema.h"

namespace btz {

inline constexpr FileHeader kSampleFileHeader{.kind = "btzero samples", .version = 2};

/// Passes over damaged ones, with a warning. Throws InputError for one that cannot be read or used.
std::optional<Checkpoint> newestCheckpoint(const RunLayout& run);

/// A file of samples that is damaged or gone is left out, with a warning, and is taken off the
/// checkpoint's list. Throws InputError for one that cannot be read.
ReplayBuffer readBuffer(const RunLayout& run, const BufferOptions& options, Checkpoint& checkpoint);

/// A run's config, and its buffer as of the last checkpoint, if any. It may be training meanwhile.
struct StoredRun {
  /// Throws InputError.
  StoredRun(const RunLayout& run, const ConfigSchema& schema);

  Config config;
  ReplayBuffer buffer{{}};
};

}  // namespace btz
