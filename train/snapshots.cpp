#include "train/snapshots.h"

#include <algorithm>
#include <bit>

namespace btz {

bool snapshotIsDue(const SnapshotOptions& options, std::uint64_t generation) {
  if (generation == 0) return true;
  if (options.every > 0) return generation % options.every == 0;
  // Two for each doubling: a run of any length keeps few, evenly spread on a log scale.
  return generation >> std::countr_zero(generation) <= 3;
}

std::vector<std::uint64_t> surplusSnapshots(const SnapshotOptions& options,
                                            std::vector<std::uint64_t> generations) {
  std::vector<std::uint64_t> surplus;
  while (std::ssize(generations) > options.keep) {
    const auto gapLeft = [](auto place) { return place[1] - place[-1]; };
    auto closest = generations.begin() + 1;
    for (auto place = closest; place + 1 != generations.end(); ++place) {
      if (gapLeft(place) < gapLeft(closest)) closest = place;
    }
    surplus.push_back(*closest);
    generations.erase(closest);
  }
  return surplus;
}

}  // namespace btz
