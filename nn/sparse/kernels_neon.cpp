#include "nn/sparse/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>

// An attribute, not a compiler flag, so that the rest runs on any ARMv8 processor.
#ifdef __ARM_FEATURE_DOTPROD
#define BTZ_DOT
#elif defined(__clang__)
#define BTZ_DOT [[gnu::target("dotprod")]]
#else
#define BTZ_DOT [[gnu::target("arch=armv8.2-a+dotprod")]]
#endif

// std::array would drop the vector types' attributes.
// NOLINTBEGIN(portability-simd-intrinsics, *-avoid-c-arrays)
namespace btz {
namespace {

constexpr std::size_t kLanes = 8;
constexpr std::size_t kBytes = 16;

void accumulate(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                RowList added, RowList removed, std::int16_t* sums) {
  // Half of the 32 registers.
  accumulateTiles<Shorts8, 16>(base, rows, width, added, removed, sums);
}

ActivationScale activate(const std::int16_t* sums, std::size_t width, bool squared,
                         std::int8_t* activations) {
  constexpr std::size_t kAtOnce = 8;
  int16x8_t highs[2] = {};
  for (std::size_t start = 0; start < width; start += kAtOnce * kLanes) {
    for (std::size_t i = 0; i < kAtOnce; ++i)
      highs[i % 2] = vmaxq_s16(highs[i % 2], vld1q_s16(sums + start + i * kLanes));
  }
  const ActivationScale scale = activationScale(vmaxvq_s16(vmaxq_s16(highs[0], highs[1])), squared);

  const int16x8_t shift = vdupq_n_s16(static_cast<std::int16_t>(scale.shift));
  const int16x8_t floor = vdupq_n_s16(scale.floor);
  const auto activated = [&](const std::int16_t* from) {
    const int16x8_t raised = vshlq_s16(vmaxq_s16(vld1q_s16(from), vdupq_n_s16(0)), shift);
    const int16x8_t roots = vqrdmulhq_n_s16(raised, scale.factor);
    return vreinterpretq_s8_s16(vqrdmulhq_s16(roots, vmaxq_s16(roots, floor)));
  };
  for (std::size_t start = 0; start < width; start += kAtOnce * kLanes) {
    for (std::size_t i = start; i < start + kAtOnce * kLanes; i += kBytes)
      vst1q_s8(activations + i, vuzp1q_s8(activated(sums + i), activated(sums + i + kLanes)));
  }
  return scale;
}

/// `addProducts(sums, a, b)` adds the products of 16 bytes to four sums. One instruction loads four
/// registers, and the activations stay in theirs while a group's rows go by.
template <class AddProducts>
[[gnu::always_inline]] inline void dotRowsBy(AddProducts addProducts,
                                             const std::int8_t* activations,
                                             const std::int8_t* rows, std::size_t width,
                                             RowList chosen, std::int32_t* products) {
  constexpr std::size_t kRows = 4;
  for (std::size_t first = 0; first < chosen.size(); first += kRows) {
    int32x4_t sums[kRows] = {};
    const std::int8_t* next[kRows];
    for (std::size_t row = 0; row < kRows; ++row) next[row] = rows + chosen[first + row] * width;
    for (const std::int8_t* input = activations; input != activations + width;
         input += 4 * kBytes) {
      const int8x16x4_t inputs = vld1q_s8_x4(input);
#pragma GCC unroll 4
      for (std::size_t row = 0; row < kRows; ++row) {
        const int8x16x4_t weights = vld1q_s8_x4(next[row]);
        next[row] += 4 * kBytes;
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i)
          sums[row] = addProducts(sums[row], inputs.val[i], weights.val[i]);
      }
    }
    vst1q_s32(products + first,
              vpaddq_s32(vpaddq_s32(sums[0], sums[1]), vpaddq_s32(sums[2], sums[3])));
  }
}

void dotRows(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
             RowList chosen, std::int32_t* products) {
  const auto addProducts = [](int32x4_t sums, int8x16_t a, int8x16_t b) {
    return vpadalq_s16(sums, vmlal_high_s8(vmull_s8(vget_low_s8(a), vget_low_s8(b)), a, b));
  };
  dotRowsBy(addProducts, activations, rows, width, chosen, products);
}

struct AddDotProducts {
  BTZ_DOT int32x4_t operator()(int32x4_t sums, int8x16_t a, int8x16_t b) const {
    return vdotq_s32(sums, a, b);
  }
};

BTZ_DOT void dotRowsByDot(const std::int8_t* activations, const std::int8_t* rows,
                          std::size_t width, RowList chosen, std::int32_t* products) {
  dotRowsBy(AddDotProducts(), activations, rows, width, chosen, products);
}

}  // namespace

Kernels neonKernels() {
  return {.name = "neon", .accumulate = accumulate, .activate = activate, .dotRows = dotRows};
}

Kernels neonDotKernels() {
  return {
      .name = "neondot", .accumulate = accumulate, .activate = activate, .dotRows = dotRowsByDot};
}

}  // namespace btz
// NOLINTEND(portability-simd-intrinsics, *-avoid-c-arrays)

#endif
