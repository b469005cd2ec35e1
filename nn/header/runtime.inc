#include <cmath>
#include <cstdint>
#include <cstring>
#ifdef __x86_64__
#include <immintrin.h>
#endif

// Contest sites compile without -O. GCC then still optimises what follows, but inlines only what
// it must, and nothing from the standard library.
#ifndef __clang__
#pragma GCC push_options
#pragma GCC optimize("O3")
#endif
#define BTZERO_INLINE __attribute__((always_inline)) inline

inline namespace BTZERO_THIS_NET {
namespace btzero_net {

using Byte = std::int8_t;
using Short = std::int16_t;
using Word = unsigned long long;

constexpr int kSquares = kFiles * kRanks, kActions = 3 * kSquares, kMoves = kClasses * kActions;
constexpr int kWidth = (kUnits + 127) / 128 * 128, kRows = kMoves + kValueUnits;
constexpr int kWords = sizeof(Bits) / 8;
constexpr Bits kAll = ~Bits(0) >> (64 * kWords - kSquares);
constexpr Bits kFirstFile = kAll / ((Bits(1) << kFiles) - 1);

// The weights are text of 15 bits a character, and each row of them is in Rice's code.
struct Reader {
  const char16_t* const* line = kWeights;
  const char16_t* next = *kWeights;
  Word held = 0;
  int count = 0;

  unsigned bits(int wanted) {
    for (; count < wanted; count += 15, ++next) {
      if (!*next) next = *++line;
      held |= Word(*next - (*next < 0xac00 ? 0x3400 : 0x4000)) << count;
    }
    const auto value = unsigned(held & ((Word(1) << wanted) - 1));
    held >>= wanted;
    count -= wanted;
    return value;
  }
  void read(float& number) {
    const unsigned value = bits(32);
    std::memcpy(&number, &value, 4);
  }
  template <class Number>
  void read(Number* row) {
    for (int low = int(bits(4)), unit = 0; unit < kUnits; ++unit) {
      int value = 0;
      while (bits(1)) value += 1 << low;
      value += int(bits(low));
      row[unit] = Number(value % 2 ? -value / 2 - 1 : value / 2);
    }
  }
};

// The heads' rows are the policy's for each class of move, and then the value's.
struct Weights {
  alignas(64) Short input[kPlanes * kSquares][kWidth] = {}, inputBias[kWidth] = {};
  Byte head[kRows][kWidth] = {};
  float sumUnit, headUnit[kRows], headBias[kRows], out[kValueUnits], outBias;
  bool hasAvx2 = false;

  Weights() {
    Reader reader;
    for (Short* row : input) reader.read(row);
    reader.read(inputBias);
    reader.read(sumUnit);
    for (int row = 0; row < kRows; ++row) {
      reader.read(head[row]);
      reader.read(headUnit[row]);
      reader.read(headBias[row]);
      if (row >= kMoves) reader.read(out[row - kMoves]);
    }
    reader.read(outBias);
#if defined(__x86_64__) && !defined(BTZERO_PORTABLE)
    __builtin_cpu_init();
    hasAvx2 = __builtin_cpu_supports("avx2");
#endif
  }
};

// The first layer's sums for a recent position. The next is worked out from what differs.
struct Accumulator {
  alignas(64) Short sums[kWidth];
  Bits planes[kPlanes];
  bool used;
};

// What one evaluation has to do: the first layer's rows to add and to take away, and the heads'
// rows to multiply with.
struct Job {
  const Short *added[kPlanes * kSquares], *removed[kPlanes * kSquares];
  int adds, removals, rows[kRows + 8], rowCount, products[kRows + 8];
  // The sums are scaled by 2^shift * factor / 2^15, so that activations use all of seven bits.
  int shift, factor;

  BTZERO_INLINE void scaleFor(int highest) {
    shift = __builtin_clz(unsigned(highest | 1)) - 17;
    factor = (2040 << 15) / ((highest | 1) << shift);
  }
};

inline void runPortably(const Weights& weights, Short* __restrict sums, Job& job) {
  for (int row = 0; row < job.adds; ++row)
    for (int i = 0; i < kWidth; ++i) sums[i] = Short(sums[i] + job.added[row][i]);
  for (int row = 0; row < job.removals; ++row)
    for (int i = 0; i < kWidth; ++i) sums[i] = Short(sums[i] - job.removed[row][i]);
  Short highest = 0;
  for (int i = 0; i < kWidth; ++i) highest = sums[i] > highest ? sums[i] : highest;
  job.scaleFor(highest);
  Byte active[kWidth];
  for (int i = 0; i < kWidth; ++i) {
    const int root = (((sums[i] > 0 ? sums[i] : 0) << job.shift) * job.factor + 16384) >> 15;
    active[i] = Byte((root * (kSquared ? root : 2040) + 16384) >> 15);
  }
  for (int row = 0; row < job.rowCount; ++row) {
    int sum = 0;
    for (int i = 0; i < kWidth; ++i) sum += active[i] * weights.head[job.rows[row]][i];
    job.products[row] = sum;
  }
}

#ifdef __x86_64__
// The same numbers, 16 or 32 at a time.
__attribute__((target("avx2"))) inline void runByAvx2(const Weights& weights, Short* numbers,
                                                      Job& job) {
  using Lanes = __m256i;
  auto* sums = reinterpret_cast<Lanes*>(numbers);
  const Lanes zero = _mm256_setzero_si256();
  Lanes highs = zero, active[kWidth / 32];
  for (int start = 0; start < kWidth / 16; start += 8) {
    Lanes tile[8];
    for (int i = 0; i < 8; ++i) tile[i] = sums[start + i];
    for (int row = 0; row < job.adds; ++row) {
      const Lanes* from = reinterpret_cast<const Lanes*>(job.added[row]) + start;
      for (int i = 0; i < 8; ++i) tile[i] = _mm256_add_epi16(tile[i], from[i]);
    }
    for (int row = 0; row < job.removals; ++row) {
      const Lanes* from = reinterpret_cast<const Lanes*>(job.removed[row]) + start;
      for (int i = 0; i < 8; ++i) tile[i] = _mm256_sub_epi16(tile[i], from[i]);
    }
    for (int i = 0; i < 8; ++i) highs = _mm256_max_epi16(highs, sums[start + i] = tile[i]);
  }
  const __m128i half =
      _mm_max_epi16(_mm256_castsi256_si128(highs), _mm256_extracti128_si256(highs, 1));
  job.scaleFor(~_mm_cvtsi128_si32(_mm_minpos_epu16(~half)) & 0xffff);
  const Lanes factor = _mm256_set1_epi16(Short(job.factor));
  const __m128i shift = _mm_cvtsi32_si128(job.shift);
  for (int i = 0; i < kWidth / 32; ++i) {
    Lanes two[2];
    for (int part = 0; part < 2; ++part) {
      const Lanes root = _mm256_mulhrs_epi16(
          _mm256_sll_epi16(_mm256_max_epi16(sums[2 * i + part], zero), shift), factor);
      two[part] = _mm256_mulhrs_epi16(root, kSquared ? root : _mm256_set1_epi16(2040));
    }
    active[i] = _mm256_permute4x64_epi64(_mm256_packus_epi16(two[0], two[1]), 0xd8);
  }
  for (int first = 0; first < job.rowCount; first += 4) {
    Lanes dots[4] = {zero, zero, zero, zero};
    for (int i = 0; i < kWidth / 32; ++i) {
      for (int row = 0; row < 4; ++row) {
        const auto* from = reinterpret_cast<const Lanes*>(weights.head[job.rows[first + row]]);
        const Lanes pairs = _mm256_maddubs_epi16(active[i], from[i]);
        dots[row] = _mm256_add_epi32(dots[row], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
      }
    }
    const Lanes all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(job.products + first),
                     _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)));
  }
}
#endif

BTZERO_INLINE int lowest(Bits bits) {
  return Word(bits) ? __builtin_ctzll(Word(bits)) : 64 + __builtin_ctzll(Word(bits >> 32 >> 32));
}

BTZERO_INLINE Bits shifted(Bits bits, int files, int ranks) {
  bits = ranks > 0 ? bits << kFiles & kAll : bits >> kFiles;
  if (files > 0) return bits << 1 & kAll & ~kFirstFile;
  return files < 0 ? (bits & ~kFirstFile) >> 1 : bits;
}

// Half a circle, as Black sees the board.
BTZERO_INLINE Bits turned(Bits bits) {
  Bits image = 0;
  for (int part = 0; part < kWords; ++part, bits = bits >> 32 >> 32) {
    Word word = __builtin_bswap64(Word(bits));
    word = (word >> 4 & ~0ULL / 17) | (word & ~0ULL / 17) << 4;
    word = (word >> 2 & ~0ULL / 5) | (word & ~0ULL / 5) << 2;
    image = image << 32 << 32 | (word >> 1 & ~0ULL / 3) | (word & ~0ULL / 3) << 1;
  }
  return image >> (64 * kWords - kSquares);
}

// Each side's pawns; those that are attacked, and attacked more often than defended; and the
// squares that each side can enter safely. Then each side's guarded pawns, the squares that it
// attacks twice, and its pawns that have a safe step.
BTZERO_INLINE void fillPlanes(Bits mine, Bits theirs, Bits* planes) {
  const Bits myLeft = shifted(mine, -1, 1), myRight = shifted(mine, 1, 1);
  const Bits theirLeft = shifted(theirs, -1, -1), theirRight = shifted(theirs, 1, -1);
  const Bits myOnce = myLeft | myRight, myTwice = myLeft & myRight;
  const Bits theirOnce = theirLeft | theirRight, theirTwice = theirLeft & theirRight;
  const Bits myLead = (myOnce & ~theirOnce) | (myTwice & ~theirTwice);
  const Bits theirLead = (theirOnce & ~myOnce) | (theirTwice & ~myTwice);
  planes[0] = mine;
  planes[1] = theirs;
  planes[2] = (theirs & myOnce) | (mine & theirOnce);
  planes[3] = (theirs & myLead) | (mine & theirLead);
  planes[4] = (shifted(mine, 0, 1) & ~(mine | theirs | theirLead)) | (myLead & ~mine);
  planes[5] = (shifted(theirs, 0, -1) & ~(mine | theirs | myLead)) | (theirLead & ~theirs);
  if (kPlanes == 6) return;
  planes[6] = mine & myOnce;
  planes[7] = theirs & theirOnce;
  planes[8] = myTwice;
  planes[9] = theirTwice;
  planes[10] = planes[11] = 0;
  for (int files = -1; files <= 1; ++files) {
    planes[10] |= mine & shifted(planes[4], files, -1);
    planes[11] |= theirs & shifted(planes[5], files, 1);
  }
}

// In the mover's view.
inline float evaluate(Bits mine, Bits theirs, bool white, float* policy) {
  static const Weights weights;
  static thread_local Accumulator bySide[2];
  Accumulator& last = bySide[white];
  if (!last.used) std::memcpy(last.sums, weights.inputBias, sizeof last.sums);
  last.used = true;

  Job job;
  Bits planes[12];
  fillPlanes(mine, theirs, planes);
  int adds = 0, removals = 0, rows = 0;
  for (int plane = 0; plane < kPlanes; ++plane) {
    for (Bits bits = planes[plane] & ~last.planes[plane]; bits; bits &= bits - 1)
      job.added[adds++] = weights.input[plane * kSquares + lowest(bits)];
    for (Bits bits = ~planes[plane] & last.planes[plane]; bits; bits &= bits - 1)
      job.removed[removals++] = weights.input[plane * kSquares + lowest(bits)];
    last.planes[plane] = planes[plane];
  }
  for (; rows < kValueUnits; ++rows) job.rows[rows] = kMoves + rows;
  for (int files = -1; policy && files <= 1; ++files) {
    for (Bits to = shifted(mine, files, 1) & ~(files ? mine : mine | theirs); to; to &= to - 1) {
      // A move's class says whether it captures, and whether its square is safe.
      const int square = lowest(to),
                kind = int(theirs >> square & 1) + 2 * int(planes[4] >> square & 1);
      job.rows[rows++] = kind % kClasses * kActions + 3 * (square - kFiles - files) + files + 1;
    }
  }
  for (int spare = 0; spare < 4; ++spare) job.rows[rows + spare] = kActions;
  job.adds = adds;
  job.removals = removals;
  job.rowCount = rows;
#ifdef __x86_64__
  if (weights.hasAvx2) runByAvx2(weights, last.sums, job);
#endif
  if (!weights.hasAvx2) runPortably(weights, last.sums, job);

  const float root = weights.sumUnit * 32768 / float(job.factor << job.shift);
  const float unit = root * (kSquared ? root : 1.0F / 2040) * 32768;
  float value = weights.outBias;
  for (int row = 0; row < kValueUnits; ++row) {
    const float hidden = float(job.products[row]) * unit * weights.headUnit[kMoves + row] +
                         weights.headBias[kMoves + row];
    // The ReLU, without a branch.
    value += (hidden + __builtin_fabsf(hidden)) / 2 * weights.out[row];
  }
  for (int action = 0; policy && action < kActions; ++action) policy[action] = -1e9F;
  for (int row = kValueUnits; row < rows; ++row) {
    const int move = job.rows[row];
    policy[move % kActions] =
        float(job.products[row]) * unit * weights.headUnit[move] + weights.headBias[move];
  }
  return 1 - 2 / (__builtin_expf(2 * value) + 1);
}

}  // namespace btzero_net

using btzero_bits = btzero_net::Bits;
constexpr int btzero_actions = btzero_net::kActions;

inline int btzero_action(int from, int to) {
  using namespace btzero_net;
  return to > from ? 2 * from + to - kFiles + 1
                   : 3 * (kSquares - 1 - from) + from - to - kFiles + 1;
}

inline float btzero_evaluate_bitboards(btzero_bits white, btzero_bits black, bool white_to_move,
                                       float* policy) {
  using namespace btzero_net;
  return white_to_move ? evaluate(white & kAll, black & kAll, true, policy)
                       : evaluate(turned(black), turned(white), false, policy);
}

inline float btzero_evaluate(const char* fen, float* policy) {
  using namespace btzero_net;
  if (!fen) return NAN;
  Bits white = 0, black = 0;
  while (*fen == ' ') ++fen;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    int file = 0;
    for (; file < kFiles; ++fen) {
      if (*fen == 'P' || *fen == 'p') {
        (*fen == 'P' ? white : black) |= Bits(1) << (rank * kFiles + file++);
      } else if (*fen == '1' && (fen[1] == '0' || fen[1] == '1')) {
        file += 10 + *++fen - '0';
      } else if (*fen >= '1' && *fen <= '9') {
        file += *fen - '0';
      } else {
        return NAN;
      }
    }
    if (file > kFiles || *fen++ != (rank ? '/' : ' ')) return NAN;
  }
  while (*fen == ' ') ++fen;
  if ((*fen != 'w' && *fen != 'b') || fen[1] > ' ') return NAN;
  return btzero_evaluate_bitboards(white, black, *fen == 'w', policy);
}

}  // namespace BTZERO_THIS_NET

#undef BTZERO_THIS_NET
#undef BTZERO_INLINE
#ifndef __clang__
#pragma GCC pop_options
#endif
