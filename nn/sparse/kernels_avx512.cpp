#include "nn/sparse/kernels.h"

#ifdef __x86_64__

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
// GCC 12 warns about the "undefined" operands inside its own intrinsics (its bug 105593).
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

// An attribute, not a compiler flag, so that no inline function from a header is built with
// AVX-512.
#define BTZ_AVX512 [[gnu::target("avx512bw,avx512vnni")]]

// std::array would drop the vector types' alignment attributes.
// NOLINTBEGIN(portability-simd-intrinsics, *-avoid-c-arrays)
namespace btz {
namespace {

constexpr std::size_t kLanes = 32;
using Ints16 = std::int32_t __attribute__((vector_size(64)));

BTZ_AVX512 void accumulate(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                           RowList added, RowList removed, std::int16_t* sums) {
  const std::size_t rest = accumulateTiles<Shorts32, 8>(base, rows, width, added, removed, sums);
  accumulateTiles<Shorts32, kWidthStep / kLanes>(base, rows, width, added, removed, sums, rest);
}

BTZ_AVX512 inline __m512i activated(__m512i sums, ActivationScale scale) {
  const __m512i raised = _mm512_sll_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()),
                                          _mm_cvtsi32_si128(scale.shift));
  const __m512i roots = _mm512_mulhrs_epi16(raised, _mm512_set1_epi16(scale.factor));
  return _mm512_mulhrs_epi16(roots, _mm512_max_epi16(roots, _mm512_set1_epi16(scale.floor)));
}

BTZ_AVX512 ActivationScale activate(const std::int16_t* sums, std::size_t width, bool squared,
                                    std::int8_t* activations) {
  __m512i highs = _mm512_setzero_si512();
  for (std::size_t i = 0; i < width; i += kLanes) {
    highs = _mm512_max_epi16(highs, _mm512_load_si512(sums + i));
  }
  // The higher of each two neighbours, as a 32-bit number.
  highs = _mm512_srli_epi32(_mm512_max_epi16(highs, _mm512_slli_epi32(highs, 16)), 16);

  const ActivationScale scale = activationScale(_mm512_reduce_max_epi32(highs), squared);

  const __m512i inOrder = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
  for (std::size_t i = 0; i < width; i += 2 * kLanes) {
    // Packing interleaves, which the permute undoes.
    const __m512i packed =
        _mm512_packus_epi16(activated(_mm512_load_si512(sums + i), scale),
                            activated(_mm512_load_si512(sums + i + kLanes), scale));
    _mm512_store_si512(activations + i, _mm512_permutexvar_epi64(inOrder, packed));
  }
  return scale;
}

/// In each 128 bits: the sums of those bits' four numbers, in each of four vectors.
BTZ_AVX512 inline __m512i sumQuarters(const Ints16* four) {
  const auto a = __m512i(four[0]);
  const auto b = __m512i(four[1]);
  const auto c = __m512i(four[2]);
  const auto d = __m512i(four[3]);
  const __m512i ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
  const __m512i cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
  return _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
}

BTZ_AVX512 void dotRows(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
                        RowList chosen, std::int32_t* products) {
  const __m512i evenQuarters = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
  const __m512i oddQuarters = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
  for (std::size_t first = 0; first < chosen.size(); first += kRowStep) {
    // Not __m512i, which GCC would copy to and from this type at each step.
    Ints16 sums[kRowStep] = {};
    for (std::size_t i = 0; i < width; i += sizeof(__m512i)) {
      const __m512i input = _mm512_load_si512(activations + i);
      for (std::size_t row = 0; row < kRowStep; ++row) {
        const __m512i weights = _mm512_load_si512(rows + chosen[first + row] * width + i);
        sums[row] = Ints16(_mm512_dpbusd_epi32(__m512i(sums[row]), input, weights));
      }
    }
    const __m512i low = sumQuarters(sums);
    const __m512i high = sumQuarters(sums + 4);
    const __m512i halves = _mm512_add_epi32(_mm512_permutex2var_epi64(low, evenQuarters, high),
                                            _mm512_permutex2var_epi64(low, oddQuarters, high));
    _mm256_storeu_si256(
        reinterpret_cast<__m256i*>(products + first),
        _mm256_add_epi32(_mm512_castsi512_si256(halves), _mm512_extracti64x4_epi64(halves, 1)));
  }
}

}  // namespace

Kernels avx512Kernels() {
  return {.name = "avx512",
          .accumulate = accumulate,
          .activate = activate,
          .dotRows = dotRows,
          .hasAvx2 = true};
}

}  // namespace btz
// NOLINTEND(portability-simd-intrinsics, *-avoid-c-arrays)

#endif
