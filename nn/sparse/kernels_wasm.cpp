#include "nn/sparse/kernels.h"

#ifdef __wasm_simd128__

#include <algorithm>

#include <wasm_simd128.h>

// NOLINTBEGIN(*-avoid-c-arrays)
namespace btz {
namespace {

constexpr std::size_t kLanes = 8;
constexpr std::size_t kBytes = 16;

void accumulate(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                RowList added, RowList removed, std::int16_t* sums) {
  // On x86, a browser has 16 registers to give.
  accumulateTiles<Shorts8, 8>(base, rows, width, added, removed, sums);
}

ActivationScale activate(const std::int16_t* sums, std::size_t width, bool squared,
                         std::int8_t* activations) {
  const v128_t zero = wasm_i16x8_splat(0);
  v128_t highs = zero;
  for (std::size_t i = 0; i < width; i += kBytes)
    highs = wasm_i16x8_max(
        highs, wasm_i16x8_max(wasm_v128_load(sums + i), wasm_v128_load(sums + i + kLanes)));
  std::int16_t lanes[kLanes];
  wasm_v128_store(lanes, highs);
  const ActivationScale scale = activationScale(std::ranges::max(lanes), squared);

  const v128_t factor = wasm_i16x8_splat(scale.factor);
  const v128_t floor = wasm_i16x8_splat(scale.floor);
  const auto activated = [&](const std::int16_t* from) {
    const v128_t raised = wasm_i16x8_shl(wasm_i16x8_max(wasm_v128_load(from), zero), scale.shift);
    const v128_t roots = wasm_i16x8_q15mulr_sat(raised, factor);
    return wasm_i16x8_q15mulr_sat(roots, wasm_i16x8_max(roots, floor));
  };
  for (std::size_t i = 0; i < width; i += kBytes) {
    wasm_v128_store(activations + i,
                    wasm_i8x16_narrow_i16x8(activated(sums + i), activated(sums + i + kLanes)));
  }
  return scale;
}

v128_t pairSums(v128_t a, v128_t b) {
  return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

/// There are no products of bytes, so both sides are widened as they are loaded.
void dotRows(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
             RowList chosen, std::int32_t* products) {
  constexpr std::size_t kRows = 4;
  constexpr std::size_t kRegisters = 4;
  for (std::size_t first = 0; first < chosen.size(); first += kRows) {
    v128_t sums[kRows] = {};
    for (std::size_t start = 0; start < width; start += kRegisters * kLanes) {
      v128_t inputs[kRegisters];
      for (std::size_t i = 0; i < kRegisters; ++i)
        inputs[i] = wasm_i16x8_load8x8(activations + start + i * kLanes);
      for (std::size_t row = 0; row < kRows; ++row) {
        const std::int8_t* from = rows + chosen[first + row] * width + start;
        for (std::size_t i = 0; i < kRegisters; ++i) {
          sums[row] = wasm_i32x4_add(
              sums[row], wasm_i32x4_dot_i16x8(inputs[i], wasm_i16x8_load8x8(from + i * kLanes)));
        }
      }
    }
    wasm_v128_store(products + first,
                    pairSums(pairSums(sums[0], sums[1]), pairSums(sums[2], sums[3])));
  }
}

}  // namespace

Kernels wasmKernels() {
  return {.name = "wasm", .accumulate = accumulate, .activate = activate, .dotRows = dotRows};
}

}  // namespace btz
// NOLINTEND(*-avoid-c-arrays)

#endif
