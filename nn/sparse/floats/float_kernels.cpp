#include "nn/sparse/floats/float_kernels.h"

#include <algorithm>
#include <cstring>

#include "nn/instruction_sets.h"

// std::array would drop the vector types' attributes.
// NOLINTBEGIN(*-avoid-c-arrays)

namespace btz {
namespace {

/// Adds up as many whole tiles of `kVectors` vectors as there are from `column` on.
template <class Vector, std::size_t kVectors, bool kWeighted>
[[gnu::always_inline]] inline void addTiles(const ChosenRows& rows, const float* factors,
                                            float* sums, std::size_t& column) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a plain float is a vector of one lane.
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(float);
  for (; column + kVectors * kLanes <= rows.width; column += kVectors * kLanes) {
    Vector tile[kVectors] = {};
    for (std::size_t i = 0; i < rows.indices.size(); ++i) {
      const float* row = rows.table + rows.indices[i] * rows.width + column;
      for (std::size_t part = 0; part < kVectors; ++part) {
        Vector numbers;
        std::memcpy(&numbers, row + part * kLanes, sizeof numbers);
        if constexpr (kWeighted) numbers *= factors[i];
        tile[part] += numbers;
      }
    }
    for (std::size_t part = 0; part < kVectors; ++part) {
      Vector numbers;
      std::memcpy(&numbers, sums + column + part * kLanes, sizeof numbers);
      numbers += tile[part];
      std::memcpy(sums + column + part * kLanes, &numbers, sizeof numbers);
    }
  }
}

template <class Vector, bool kWeighted>
[[gnu::always_inline]] inline void addColumns(const ChosenRows& rows, const float* factors,
                                              float* sums) {
  std::size_t column = 0;
  // AVX-512 has twice the registers.
  if constexpr (sizeof(Vector) == 64) addTiles<Vector, 16, kWeighted>(rows, factors, sums, column);
  addTiles<Vector, 8, kWeighted>(rows, factors, sums, column);
  addTiles<Vector, 1, kWeighted>(rows, factors, sums, column);
  addTiles<float, 1, kWeighted>(rows, factors, sums, column);
}

template <class Vector>
[[gnu::always_inline]] inline void addRows(const ChosenRows& rows, const float* factors,
                                           float* sums) {
  if (factors == nullptr) {
    addColumns<Vector, false>(rows, factors, sums);
  } else {
    addColumns<Vector, true>(rows, factors, sums);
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

template <class Vector>
[[gnu::always_inline]] inline void dotRows(const ChosenRows& rows, const float* vector,
                                           float* products) {
  constexpr std::size_t kLanes = sizeof(Vector) / sizeof(float);
  // Rows side by side, so that no addition waits for the one before it.
  constexpr std::size_t kGroup = 8;
  const std::size_t count = rows.indices.size();
  const std::size_t whole = rows.width / kLanes * kLanes;
  for (std::size_t first = 0; first < count; first += kGroup) {
    const float* group[kGroup];
    for (std::size_t i = 0; i < kGroup; ++i) {
      group[i] = rows.table + rows.indices[std::min(first + i, count - 1)] * rows.width;
    }
    Vector sums[kGroup] = {};
    for (std::size_t column = 0; column < whole; column += kLanes) {
      Vector input;
      std::memcpy(&input, vector + column, sizeof input);
      for (std::size_t i = 0; i < kGroup; ++i) {
        Vector numbers;
        std::memcpy(&numbers, group[i] + column, sizeof numbers);
        sums[i] += numbers * input;
      }
    }
    for (std::size_t i = 0; i < kGroup; ++i) {
      float sum = sumOfLanes(sums[i]);
      for (std::size_t column = whole; column < rows.width; ++column) {
        sum += group[i][column] * vector[column];
      }
      products[std::min(first + i, count - 1)] = sum;
    }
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
                    withAvx512<activate>, withAvx512<chain>});
  }
  if (hasAvx2()) {
    sets.push_back({"avx2", withAvx2<addRows<Floats8>>, withAvx2<dotRows<Floats8>>,
                    withAvx2<activate>, withAvx2<chain>});
  }
#endif
  sets.push_back({"portable", addRows<Floats4>, dotRows<Floats4>, activate, chain});
  return sets;
}

}  // namespace

const std::vector<FloatKernels>& availableFloatKernels() {
  static const std::vector<FloatKernels> kSets = findKernels();
  return kSets;
}

}  // namespace btz

// NOLINTEND(*-avoid-c-arrays)
