// Which of a run's best nets are kept.
#pragma once

#include <cstdint>
#include <vector>

namespace btz {

struct SnapshotOptions {
  int every = 0;
  int keep = 0;
};

bool snapshotIsDue(const SnapshotOptions& options, std::uint64_t generation);

/// Those to remove of `generations`, which are in order; never the first or the last.
std::vector<std::uint64_t> surplusSnapshots(const SnapshotOptions& options,
                                            std::vector<std::uint64_t> generations);

}  // namespace btz
