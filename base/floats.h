#pragma once

#include <cstdint>
#include <cstring>

namespace btz {

/// Four numbers in one SSE or NEON register. Sums over them are taken in one fixed order, so they
/// give the same bits on every platform, which a compiler's own vectorising would not.
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));

inline constexpr std::size_t kFloatLanes = sizeof(Floats) / sizeof(float);
inline constexpr std::size_t kIntLanes = sizeof(Ints) / sizeof(std::int32_t);

inline Floats loadFloats(const float* from) {
  Floats lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline Floats loadFloats(const std::int32_t* from) {
  Ints lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return __builtin_convertvector(lanes, Floats);
}

inline void storeFloats(float* to, Floats lanes) { std::memcpy(to, &lanes, sizeof lanes); }

inline Floats higher(Floats a, Floats b) { return a > b ? a : b; }

inline float sumOf(Floats lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }

}  // namespace btz
