#pragma once

#include <optional>

#include "storage/layout/run_layout.h"

namespace btz {

/// What a trainer tells its workers, in a small file that it replaces whole.
struct TrainerStatus {
  std::uint64_t runId = 0;
  /// Drawn anew each time that the trainer starts, as its config may have changed.
  std::uint64_t start = 0;
  /// Counts up while the trainer lives, so that no two clocks need agree.
  std::uint64_t heartbeat = 0;
  /// The generation of the net that is published for workers, once there is one.
  std::optional<std::uint64_t> net;
  bool ended = false;

  bool operator==(const TrainerStatus&) const = default;
};

void writeTrainerStatus(const RunLayout& run, const TrainerStatus& status);

/// Nothing if there is none yet. Throws InputError.
std::optional<TrainerStatus> readTrainerStatus(const RunLayout& run);

/// Unlike any that another process draws.
std::uint64_t freshId();

/// Tells this run's shards from those of any other. The first call draws it.
std::uint64_t runIdOf(const RunLayout& run);

}  // namespace btz
