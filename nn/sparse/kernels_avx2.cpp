#include "nn/sparse/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

// An attribute, not a compiler flag, so that no inline function from a header is built with AVX2.
#define BTZ_AVX2 [[gnu::target("avx2")]]

// std::array would drop the vector types' alignment attributes.
// NOLINTBEGIN(portability-simd-intrinsics, *-avoid-c-arrays)
namespace btz {
namespace {

constexpr std::size_t kLanes = 16;
constexpr std::size_t kBytes = sizeof(__m256i);

BTZ_AVX2 inline __m256i load(const void* from) {
  return _mm256_load_si256(static_cast<const __m256i*>(from));
}

BTZ_AVX2 inline void store(void* to, __m256i value) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), value);
}

BTZ_AVX2 void accumulate(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                         RowList added, RowList removed, std::int16_t* sums) {
  accumulateTiles<Shorts16, 8>(base, rows, width, added, removed, sums);
}

BTZ_AVX2 inline __m256i activated(__m256i sums, ActivationScale scale) {
  const __m256i raised = _mm256_sll_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()),
                                          _mm_cvtsi32_si128(scale.shift));
  const __m256i roots = _mm256_mulhrs_epi16(raised, _mm256_set1_epi16(scale.factor));
  return _mm256_mulhrs_epi16(roots, _mm256_max_epi16(roots, _mm256_set1_epi16(scale.floor)));
}

BTZ_AVX2 ActivationScale activate(const std::int16_t* sums, std::size_t width, bool squared,
                                  std::int8_t* activations) {
  __m256i highs = _mm256_setzero_si256();
  for (std::size_t i = 0; i < width; i += kLanes) highs = _mm256_max_epi16(highs, load(sums + i));
  const __m128i half =
      _mm_max_epi16(_mm256_castsi256_si128(highs), _mm256_extracti128_si256(highs, 1));
  // There is a minimum across lanes and no maximum; the complement turns one into the other.
  const int highest = ~_mm_cvtsi128_si32(_mm_minpos_epu16(~half)) & 0xffff;

  const ActivationScale scale = activationScale(highest, squared);

  for (std::size_t i = 0; i < width; i += 2 * kLanes) {
    // Packing interleaves, which the permute undoes.
    const __m256i packed = _mm256_packus_epi16(activated(load(sums + i), scale),
                                               activated(load(sums + i + kLanes), scale));
    store(activations + i, _mm256_permute4x64_epi64(packed, 0b11'01'10'00));
  }
  return scale;
}

BTZ_AVX2 inline void storeTotals(const __m256i (&sums)[kRowStep], std::int32_t* products) {
  const __m256i low =
      _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
  const __m256i high =
      _mm256_hadd_epi32(_mm256_hadd_epi32(sums[4], sums[5]), _mm256_hadd_epi32(sums[6], sums[7]));
  store(products, _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                                   _mm256_permute2x128_si256(low, high, 0x31)));
}

/// Adds the products of `kVectors` vectors in 16 bits before it widens them, which takes a
/// multiplication too.
template <std::size_t kVectors>
BTZ_AVX2 inline void dotRowsBy(const std::int8_t* activations, const std::int8_t* rows,
                               std::size_t width, RowList chosen, std::int32_t* products) {
  const __m256i ones = _mm256_set1_epi16(1);
  for (std::size_t first = 0; first < chosen.size(); first += kRowStep) {
    __m256i sums[kRowStep] = {};
    for (std::size_t i = 0; i < width; i += kVectors * kBytes) {
      __m256i inputs[kVectors];
      for (std::size_t part = 0; part < kVectors; ++part)
        inputs[part] = load(activations + i + part * kBytes);
#pragma GCC unroll 8
      for (std::size_t row = 0; row < kRowStep; ++row) {
        const std::int8_t* weights = rows + chosen[first + row] * width + i;
        __m256i pairs = _mm256_maddubs_epi16(inputs[0], load(weights));
        for (std::size_t part = 1; part < kVectors; ++part) {
          pairs = _mm256_add_epi16(
              pairs, _mm256_maddubs_epi16(inputs[part], load(weights + part * kBytes)));
        }
        sums[row] = _mm256_add_epi32(sums[row], _mm256_madd_epi16(pairs, ones));
      }
    }
    storeTotals(sums, products + first);
  }
}

BTZ_AVX2 void dotRows(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
                      RowList chosen, std::int32_t* products) {
  // Most activations are 0 or small, so those that share 16 bits can seldom overflow them.
  constexpr std::size_t kVectors = kWidthStep / kBytes;
  __m256i highest = _mm256_setzero_si256();
  for (std::size_t i = 0; i < width; i += kWidthStep) {
    __m256i total = _mm256_setzero_si256();
    for (std::size_t part = 0; part < kVectors; ++part) {
      total = _mm256_add_epi16(
          total, _mm256_maddubs_epi16(load(activations + i + part * kBytes), _mm256_set1_epi8(1)));
    }
    highest = _mm256_max_epi16(highest, total);
  }
  if (_mm256_movemask_epi8(_mm256_cmpgt_epi16(highest, _mm256_set1_epi16(INT16_MAX / INT8_MAX))) ==
      0) {
    dotRowsBy<kVectors>(activations, rows, width, chosen, products);
  } else {
    dotRowsBy<1>(activations, rows, width, chosen, products);
  }
}

[[gnu::target("avx2,avxvnni")]] void dotRowsByVnni(const std::int8_t* activations,
                                                   const std::int8_t* rows, std::size_t width,
                                                   RowList chosen, std::int32_t* products) {
  for (std::size_t first = 0; first < chosen.size(); first += kRowStep) {
    __m256i sums[kRowStep] = {};
    for (std::size_t i = 0; i < width; i += kBytes) {
      const __m256i input = load(activations + i);
      for (std::size_t row = 0; row < kRowStep; ++row) {
        sums[row] =
            _mm256_dpbusd_avx_epi32(sums[row], input, load(rows + chosen[first + row] * width + i));
      }
    }
    storeTotals(sums, products + first);
  }
}

}  // namespace

Kernels avx2Kernels() {
  return {.name = "avx2",
          .accumulate = accumulate,
          .activate = activate,
          .dotRows = dotRows,
          .hasAvx2 = true};
}

Kernels avxVnniKernels() {
  return {.name = "avxvnni",
          .accumulate = accumulate,
          .activate = activate,
          .dotRows = dotRowsByVnni,
          .hasAvx2 = true};
}

}  // namespace btz
// NOLINTEND(portability-simd-intrinsics, *-avoid-c-arrays)

#endif
