// The three integer loops of the quantised net, once for each instruction set. Nothing in them
// rounds differently from one set to another, so all give the same bits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace btz {

/// Layers are padded to a multiple of this width, and every array is aligned to a cache line.
inline constexpr std::size_t kWidthStep = 128;
/// `dotRows` takes rows in groups of this many.
inline constexpr std::size_t kRowStep = 8;
/// Seven bits, so that AVX2 can add two products in 16 bits without saturating.
inline constexpr int kMaxActivation = 127;

constexpr std::size_t roundedUp(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

using RowList = std::span<const std::uint16_t>;

inline constexpr std::int16_t kHighestRoot = 2040;
static_assert((kHighestRoot * kHighestRoot + (1 << 14)) >> 15 == kMaxActivation);

/// activation = root * max(root, floor) / 2^15, where root = (sum << shift) * factor / 2^15; both
/// are rounded. A floor of 0 gives the square, and one of kHighestRoot a plain ReLU.
struct ActivationScale {
  int shift;
  std::int16_t factor;
  std::int16_t floor;
};

/// Each position is scaled to use the whole range, so training need not clip activations.
constexpr ActivationScale activationScale(int highestSum, bool squared) {
  const int shift = std::countl_zero(static_cast<std::uint16_t>(highestSum | 1)) - 1;
  return {.shift = shift,
          .factor = static_cast<std::int16_t>((kHighestRoot << 15) / ((highestSum | 1) << shift)),
          .floor = squared ? std::int16_t{0} : kHighestRoot};
}

struct Kernels {
  std::string_view name;

  /// sums = base + the `added` rows - the `removed` rows, wrapping. `base` may be `sums`.
  void (*accumulate)(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                     RowList added, RowList removed, std::int16_t* sums);

  /// activations = max(sums, 0) or their squares, scaled by the `activationScale` of the highest
  /// sum, which it returns.
  ActivationScale (*activate)(const std::int16_t* sums, std::size_t width, bool squared,
                              std::int8_t* activations);

  /// products[i] = the dot product of `activations` and row chosen[i]. No weight may be -128.
  void (*dotRows)(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
                  RowList chosen, std::int32_t* products);

  /// Whether the code around these loops may use AVX2.
  bool hasAvx2 = false;
};

using Shorts8 = std::uint16_t __attribute__((vector_size(16)));
using Shorts16 = std::uint16_t __attribute__((vector_size(32)));
using Shorts32 = std::uint16_t __attribute__((vector_size(64)));

/// `Kernels::accumulate` for every set, from column `start` on, in as many whole tiles as there
/// are. A tile is `kRegisters` vectors. Returns the first column that is left.
template <class Vector, std::size_t kRegisters>
[[gnu::always_inline]] inline std::size_t accumulateTiles(const std::int16_t* base,
                                                          const std::int16_t* rows,
                                                          std::size_t width, RowList added,
                                                          RowList removed, std::int16_t* sums,
                                                          std::size_t start = 0) {
  constexpr std::size_t kColumns = kRegisters * sizeof(Vector) / sizeof(std::int16_t);
  for (; start + kColumns <= width; start += kColumns) {
    Vector tile[kRegisters];  // NOLINT(*-avoid-c-arrays): std::array would drop the attributes.
    for (std::size_t i = 0; i < kRegisters; ++i)
      tile[i] = reinterpret_cast<const Vector*>(base + start)[i];
    for (const std::size_t index : added) {
      const auto* row = reinterpret_cast<const Vector*>(rows + index * width + start);
      for (std::size_t i = 0; i < kRegisters; ++i) tile[i] += row[i];
    }
    for (const std::size_t index : removed) {
      const auto* row = reinterpret_cast<const Vector*>(rows + index * width + start);
      for (std::size_t i = 0; i < kRegisters; ++i) tile[i] -= row[i];
    }
    for (std::size_t i = 0; i < kRegisters; ++i)
      reinterpret_cast<Vector*>(sums + start)[i] = tile[i];
  }
  return start;
}

/// The sets that this processor can run, fastest first. The last is the portable one.
std::vector<Kernels> availableKernels();

#ifdef __x86_64__
Kernels avx512Kernels();
/// AVX2 with dot products, as Intel's laptops have had since 2021.
Kernels avxVnniKernels();
Kernels avx2Kernels();
#elif defined(__aarch64__)
/// With dot products, as all of Apple's processors have, and most others since 2018.
Kernels neonDotKernels();
Kernels neonKernels();
#elif defined(__wasm_simd128__)
Kernels wasmKernels();
#endif

}  // namespace btz
