#pragma once

#include <string>
#include <vector>

#include "train/run_store.h"

namespace btz {

struct Checkpoint {
  RunState state;
  /// The resolved config that the run was last started with.
  std::string config;
  /// The files that hold the replay buffer, oldest first.
  std::vector<SampleRange> sampleFiles;
};

void writeCheckpoint(const fs::path& path, const Checkpoint& checkpoint);

/// Throws DamagedFile, or InputError if it cannot be read, or this program cannot use its net.
Checkpoint readCheckpoint(const fs::path& path);

}  // namespace btz
