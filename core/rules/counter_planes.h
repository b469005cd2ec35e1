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

/// A value fills so many squares, so that near values look alike. Where `room` has too few for
/// that, this many of its lowest bits each get a square of their own.
int lowBitsOfCounter(int most, int room);

/// For a counter from 0 to `most`. One plane, unless the board has fewer squares than `most` has
/// bits.
std::vector<CounterPlane> counterPlanes(int most, int squares, CounterCode code);

}  // namespace btz
