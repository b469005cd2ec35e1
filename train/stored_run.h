// Reading what a run has saved, for its trainer and for those who only look.
#pragma once

#include <optional>

#include "io/run_layout.h"
#include "io/sealed_file.h"
#include "train/checkpoint.h"
#include "train/config/schema.h"

namespace btz {

inline constexpr Seal kChunkSeal{.kind = "btzero samples", .version = 1};

/// Passes over damaged ones, with a warning.
std::optional<Checkpoint> newestCheckpoint(const RunLayout& run);

/// A damaged chunk costs its positions and the older ones, with a warning, and leaves the
/// checkpoint.
ReplayBuffer readBuffer(const RunLayout& run, const BufferOptions& options, Checkpoint& checkpoint);

/// A run's config, and its buffer as of the last checkpoint, if any. It may be training meanwhile.
struct StoredRun {
  /// Throws InputError.
  StoredRun(const RunLayout& run, const ConfigSchema& schema);

  Config config;
  ReplayBuffer buffer{{}};
};

}  // namespace btz
