#include "nn/sparse/kernels.h"

#include <algorithm>

#include "base/instruction_sets.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace btz {
namespace {

#ifdef __aarch64__
bool hasDotProducts() {
#if defined(__ARM_FEATURE_DOTPROD) || defined(__APPLE__)
  return true;
#elif defined(__linux__)
  return (::getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
  return false;
#endif
}
#endif

// The portable set, in shapes that compilers vectorise.

void accumulate(const std::int16_t* base, const std::int16_t* rows, std::size_t width,
                RowList added, RowList removed, std::int16_t* sums) {
  accumulateTiles<Shorts8, 8>(base, rows, width, added, removed, sums);
}

ActivationScale activate(const std::int16_t* sums, std::size_t width, bool squared,
                         std::int8_t* activations) {
  std::int16_t highest = 0;
  for (std::size_t i = 0; i < width; ++i) highest = std::max(highest, sums[i]);
  const ActivationScale scale = activationScale(highest, squared);
  const auto product = [](std::int16_t a, std::int16_t b) {
    return static_cast<std::int16_t>((a * b + (1 << 14)) >> 15);
  };
  for (std::size_t i = 0; i < width; ++i) {
    const auto raised =
        static_cast<std::int16_t>(std::max<std::int16_t>(sums[i], 0) << scale.shift);
    const std::int16_t root = product(raised, scale.factor);
    activations[i] = static_cast<std::int8_t>(product(root, std::max(root, scale.floor)));
  }
  return scale;
}

void dotRows(const std::int8_t* activations, const std::int8_t* rows, std::size_t width,
             RowList chosen, std::int32_t* products) {
  for (const std::size_t index : chosen) {
    const std::int8_t* row = rows + index * width;
    std::int32_t sum = 0;
    for (std::size_t i = 0; i < width; ++i) sum += activations[i] * row[i];
    *products++ = sum;
  }
}

}  // namespace

std::vector<Kernels> availableKernels() {
  std::vector<Kernels> sets;
#ifdef __x86_64__
  if (hasAvx512() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) {
    sets.push_back(avx512Kernels());
  }
  if (hasAvx2() && __builtin_cpu_supports("avxvnni")) sets.push_back(avxVnniKernels());
  if (hasAvx2()) sets.push_back(avx2Kernels());
#elif defined(__aarch64__)
  if (hasDotProducts()) sets.push_back(neonDotKernels());
  sets.push_back(neonKernels());
#elif defined(__wasm_simd128__)
  sets.push_back(wasmKernels());
#endif
  sets.push_back(
      {.name = "portable", .accumulate = accumulate, .activate = activate, .dotRows = dotRows});
  return sets;
}

}  // namespace btz
