#pragma once

#include <bit>
#include <cstdint>

#include "core/types.h"

namespace btz {

/// Sets of squares, one bit each.
using Bits64 = std::uint64_t;
using Bits128 = __uint128_t;

template <class Bits>
constexpr Bits bit(Square square) {
  return Bits{1} << square;
}

template <class Bits>
constexpr bool has(Bits squares, Square square) {
  return (squares & bit<Bits>(square)) != 0;
}

constexpr Bits64 lowHalf(Bits128 bits) { return static_cast<Bits64>(bits); }
constexpr Bits64 highHalf(Bits128 bits) { return static_cast<Bits64>(bits >> 64); }

constexpr int count(Bits64 bits) { return std::popcount(bits); }
constexpr int count(Bits128 bits) { return count(lowHalf(bits)) + count(highHalf(bits)); }

constexpr Square lowest(Bits64 bits) { return std::countr_zero(bits); }
constexpr Square lowest(Bits128 bits) {
  return lowHalf(bits) != 0 ? lowest(lowHalf(bits)) : 64 + lowest(highHalf(bits));
}

template <class Bits>
constexpr bool moreThanOne(Bits bits) {
  return (bits & (bits - 1)) != 0;
}

constexpr Bits64 reversed(Bits64 bits) {
  constexpr Bits64 kNibbles = 0x0f0f0f0f0f0f0f0f;
  constexpr Bits64 kPairs = 0x3333333333333333;
  constexpr Bits64 kSingles = 0x5555555555555555;
  bits = __builtin_bswap64(bits);
  bits = ((bits >> 4) & kNibbles) | ((bits & kNibbles) << 4);
  bits = ((bits >> 2) & kPairs) | ((bits & kPairs) << 2);
  return ((bits >> 1) & kSingles) | ((bits & kSingles) << 1);
}

constexpr Bits128 reversed(Bits128 bits) {
  return (Bits128{reversed(lowHalf(bits))} << 64) | reversed(highHalf(bits));
}

template <class Bits, class Visit>
constexpr void forEachSquare(Bits bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(lowest(bits));
}

}  // namespace btz
