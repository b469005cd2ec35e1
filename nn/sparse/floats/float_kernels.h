#pragma once

// The float loops that a `sparse` net is trained with.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace btz {

/// A packed row takes half of the memory, which is what these loops wait for. Its numbers are
/// bfloat16: those of its first half in the low bits of each word, and the others in the high bits.
/// Its width must be a multiple of this.
inline constexpr std::size_t kPackedWidthStep = 128;

/// Some rows of a table whose rows are `width` numbers each.
struct ChosenRows {
  const float* table;
  std::size_t width;
  std::span<const std::int32_t> indices;
  bool packed = false;
};

struct FloatKernels {
  std::string_view name;

  /// sums += each row times its factor; null factors are all 1.
  void (*addRows)(const ChosenRows& rows, const float* factors, float* sums);

  /// products[i] = the dot product of `vector` and the i-th chosen row.
  void (*dotRows)(const ChosenRows& rows, const float* vector, float* products);

  /// Packs rows of that width.
  void (*pack)(std::span<const float> rows, std::size_t width, float* packed);

  /// hidden = max(sums, 0) or their squares. Each sum is replaced by the activation's slope there.
  void (*activate)(std::span<float> sums, bool squared, float* hidden);

  /// gradients *= slopes, and then totals += gradients.
  void (*chain)(std::span<float> gradients, const float* slopes, float* totals);
};

/// The sets that this processor can run, fastest first. The last is the portable one.
const std::vector<FloatKernels>& availableFloatKernels();

}  // namespace btz
