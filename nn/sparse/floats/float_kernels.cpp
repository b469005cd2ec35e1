#include "nn/sparse/floats/float_kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/instruction_sets.h"

// std::array would drop the vector types' attributes.
// NOLINTBEGIN(*-avoid-c-arrays)

namespace btz {
namespace {

template <class Vector>
// NOLINTNEXTLINE(bugprone-sizeof-expression): a plain float is a vector of one lane.
constexpr std::size_t kLanes = sizeof(Vector) / sizeof(float);

constexpr std::uint32_t kHighHalf = 0xffff0000;

/// The numbers that one load from a row gives. Those of a packed row lie half a row apart.
template <class Vector, bool kPacked>
struct Loaded {
  static constexpr std::size_t kParts = kPacked ? 2 : 1;
  Vector parts[kParts];

  [[gnu::always_inline]] explicit Loaded(const float* from) {
    if constexpr (kPacked) {
      // The type of a comparison: as many integers.
      decltype(parts[0] < 0) words;
      std::memcpy(&words, from, sizeof words);
      parts[0] = reinterpret_cast<Vector>(words << 16);
      parts[1] = reinterpret_cast<Vector>(words & static_cast<std::int32_t>(kHighHalf));
    } else {
      std::memcpy(&parts[0], from, sizeof parts[0]);
    }
  }
};

/// Adds up as many whole tiles of `kVectors` vectors as there are from `column` on.
template <class Vector, std::size_t kVectors, bool kWeighted, bool kPacked>
[[gnu::always_inline]] inline void addTiles(const ChosenRows& rows, const float* factors,
                                            float* sums, std::size_t& column) {
  constexpr std::size_t kParts = Loaded<Vector, kPacked>::kParts;
  constexpr std::size_t kLoads = kVectors / kParts;
  const std::size_t words = rows.width / kParts;
  for (; column + kLoads * kLanes<Vector> <= words; column += kLoads * kLanes<Vector>) {
    Vector tile[kParts][kLoads];
    const auto placeOf = [&](std::size_t part, std::size_t load) {
      return sums + part * words + column + load * kLanes<Vector>;
    };
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i)
      std::memcpy(&tile[i / kLoads][i % kLoads], placeOf(i / kLoads, i % kLoads), sizeof(Vector));
    for (std::size_t i = 0; i < rows.indices.size(); ++i) {
      const float* row = rows.table + rows.indices[i] * words + column;
      for (std::size_t load = 0; load < kLoads; ++load) {
        Loaded<Vector, kPacked> numbers(row + load * kLanes<Vector>);
        for (std::size_t part = 0; part < kParts; ++part) {
          if constexpr (kWeighted) numbers.parts[part] *= factors[i];
          tile[part][load] += numbers.parts[part];
        }
      }
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i)
      std::memcpy(placeOf(i / kLoads, i % kLoads), &tile[i / kLoads][i % kLoads], sizeof(Vector));
  }
}

template <class Vector, bool kWeighted, bool kPacked>
[[gnu::always_inline]] inline void addColumns(const ChosenRows& rows, const float* factors,
                                              float* sums) {
  std::size_t column = 0;
  // AVX-512 has twice the registers.
  if constexpr (sizeof(Vector) == 64)
    addTiles<Vector, 16, kWeighted, kPacked>(rows, factors, sums, column);
  addTiles<Vector, 8, kWeighted, kPacked>(rows, factors, sums, column);
  if constexpr (!kPacked) {
    addTiles<Vector, 1, kWeighted, false>(rows, factors, sums, column);
    addTiles<float, 1, kWeighted, false>(rows, factors, sums, column);
  }
}

template <class Vector>
[[gnu::always_inline]] inline void addRows(const ChosenRows& rows, const float* factors,
                                           float* sums) {
  if (factors == nullptr) {
    rows.packed ? addColumns<Vector, false, true>(rows, factors, sums)
                : addColumns<Vector, false, false>(rows, factors, sums);
  } else {
    rows.packed ? addColumns<Vector, true, true>(rows, factors, sums)
                : addColumns<Vector, true, false>(rows, factors, sums);
  }
}

template <class Vector>
[[gnu::always_inline]] inline float sumOfLanes(const Vector& lanes) {
  if constexpr (sizeof lanes == sizeof(Floats4)) {
    const Floats4 pairs = lanes + __builtin_shufflevector(lanes, lanes, 2, 3, 2, 3);
    return pairs[0] + pairs[1];
  } else if constexpr (sizeof lanes == sizeof(Floats8)) {
    return sumOfLanes(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3) +
                      __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7));
  } else {
    return sumOfLanes(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7) +
                      __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15));
  }
}

template <class Vector, bool kPacked>
[[gnu::always_inline]] inline void dotGroups(const ChosenRows& rows, const float* vector,
                                             float* products) {
  constexpr std::size_t kParts = Loaded<Vector, kPacked>::kParts;
  // Rows side by side, so that no addition waits for the one before it.
  constexpr std::size_t kGroup = 8;
  const std::size_t count = rows.indices.size();
  const std::size_t words = rows.width / kParts;
  const std::size_t whole = words / kLanes<Vector> * kLanes<Vector>;
  for (std::size_t first = 0; first < count; first += kGroup) {
    const float* group[kGroup];
    for (std::size_t i = 0; i < kGroup; ++i) {
      group[i] = rows.table + rows.indices[std::min(first + i, count - 1)] * words;
    }
    Vector sums[kGroup] = {};
    for (std::size_t column = 0; column < whole; column += kLanes<Vector>) {
      Vector inputs[kParts];
      for (std::size_t part = 0; part < kParts; ++part)
        std::memcpy(&inputs[part], vector + part * words + column, sizeof(Vector));
      for (std::size_t i = 0; i < kGroup; ++i) {
        const Loaded<Vector, kPacked> numbers(group[i] + column);
        for (std::size_t part = 0; part < kParts; ++part)
          sums[i] += numbers.parts[part] * inputs[part];
      }
    }
    for (std::size_t i = 0; i < kGroup; ++i) {
      float sum = sumOfLanes(sums[i]);
      for (std::size_t column = whole; !kPacked && column < words; ++column) {
        sum += group[i][column] * vector[column];
      }
      products[std::min(first + i, count - 1)] = sum;
    }
  }
}

template <class Vector>
[[gnu::always_inline]] inline void dotRows(const ChosenRows& rows, const float* vector,
                                           float* products) {
  rows.packed ? dotGroups<Vector, true>(rows, vector, products)
              : dotGroups<Vector, false>(rows, vector, products);
}

[[gnu::always_inline]] inline void pack(std::span<const float> rows, std::size_t width,
                                        float* packed) {
  const auto rounded = [](float number) { return std::bit_cast<std::uint32_t>(number) + 0x8000; };
  const std::size_t words = width / 2;
  for (const float* row = rows.data(); row < rows.data() + rows.size(); row += width) {
    for (std::size_t i = 0; i < words; ++i)
      *packed++ =
          std::bit_cast<float>(rounded(row[i]) >> 16 | (rounded(row[words + i]) & kHighHalf));
  }
}

[[gnu::always_inline]] inline void activate(std::span<float> sums, bool squared, float* hidden) {
  for (std::size_t unit = 0; unit < sums.size(); ++unit) {
    const float root = std::max(sums[unit], 0.0F);
    hidden[unit] = squared ? root * root : root;
    sums[unit] = squared ? 2 * root : static_cast<float>(root > 0);
  }
}

[[gnu::always_inline]] inline void chain(std::span<float> gradients, const float* slopes,
                                         float* totals) {
  for (std::size_t unit = 0; unit < gradients.size(); ++unit) {
    totals[unit] += gradients[unit] *= slopes[unit];
  }
}

std::vector<FloatKernels> findKernels() {
  std::vector<FloatKernels> sets;
#ifdef __x86_64__
  if (hasAvx512()) {
    sets.push_back({"avx512", withAvx512<addRows<Floats16>>, withAvx512<dotRows<Floats16>>,
                    withAvx512<pack>, withAvx512<activate>, withAvx512<chain>});
  }
  if (hasAvx2()) {
    sets.push_back({"avx2", withAvx2<addRows<Floats8>>, withAvx2<dotRows<Floats8>>, withAvx2<pack>,
                    withAvx2<activate>, withAvx2<chain>});
  }
#endif
  sets.push_back({"portable", addRows<Floats4>, dotRows<Floats4>, pack, activate, chain});
  return sets;
}

}  // namespace

const std::vector<FloatKernels>& availableFloatKernels() {
  static const std::vector<FloatKernels> kSets = findKernels();
  return kSets;
}

}  // namespace btz

// NOLINTEND(*-avoid-c-arrays)
