// How a net sees a counter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bitboard.h"

namespace btz {

/// The two differ only for a counter that can exceed the number of squares.
enum class CounterCode : std::uint8_t {
  Exact,
  /// What the nets of format 1 have learned to read. Near values can look the same.
  Rounded,
};

/// A plane's squares for each value of a counter.
using CounterPlane = std::array<Bits128, UINT8_MAX + 1>;

/// For a counter from 0 to `most`. One plane, unless the board has fewer squares than `most` has
/// bits.
std::vector<CounterPlane> counterPlanes(int most, int squares, CounterCode code);

}  // namespace btz
