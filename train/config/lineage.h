#pragma once

#include <cstdint>

namespace btz {

/// What a run takes over from the net that it began with, besides the weights and their shape.
struct Lineage {
  /// That net's `trainedGames`.
  std::uint64_t games = 0;
  /// See `CounterCode`.
  bool roundsCounters = false;
};

}  // namespace btz
