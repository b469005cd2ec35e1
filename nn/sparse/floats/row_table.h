#pragma once

#include <algorithm>

#include "nn/aligned_array.h"
#include "nn/sparse/floats/float_kernels.h"

namespace btz {

/// A copy of some rows, in the form that the kernels read: as floats, or packed.
class RowTable {
 public:
  RowTable(const FloatKernels& kernels, std::size_t rows, std::size_t width, bool packed)
      : kernels_(kernels),
        width_(width),
        packed_(packed && width % kPackedWidthStep == 0),
        words_(packed_ ? width / 2 : width),
        numbers_(rows * words_) {}

  /// Sets one row or more, from the row `first` on.
  void set(std::size_t first, std::span<const float> rows) {
    if (packed_) {
      kernels_.pack(rows, width_, numbers_.data() + first * words_);
    } else {
      std::ranges::copy(rows, numbers_.data() + first * words_);
    }
  }

  [[nodiscard]] ChosenRows choose(std::span<const std::int32_t> indices) const {
    return {.table = numbers_.data(), .width = width_, .indices = indices, .packed = packed_};
  }

 private:
  const FloatKernels& kernels_;
  std::size_t width_;
  bool packed_;
  std::size_t words_;
  AlignedArray<float> numbers_;
};

}  // namespace btz
