#pragma once

#include <cstdint>

namespace btz {

/// What a run's nets take over from its first one, besides the weights and their shape.
struct Lineage {
  // As in `Model`.
  std::uint64_t games = 0;
  bool widthsFollowBudget = false;
  /// See `CounterCode`.
  bool roundsCounters = false;
};

}  // namespace btz
