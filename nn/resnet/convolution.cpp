#include "nn/resnet/convolution.h"

#include <algorithm>
#include <cstring>

#include "base/instruction_sets.h"

// std::array would drop the vector types' attributes.
// NOLINTBEGIN(*-avoid-c-arrays)

namespace btz {
namespace {

/// The sums of `kCells` cells and `kGroups` groups of outputs, which stay in registers.
template <class Vector, std::size_t kCells, std::size_t kGroups>
class Tile {
 public:
  /// A tile that would pass the last cell repeats it.
  [[gnu::always_inline]] Tile(const Convolution& layer, std::size_t firstCell,
                              std::size_t firstOutput, const float* output)
      : layer_(layer), firstOutput_(firstOutput) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCells; ++i) {
      cells_[i] = layer.cells[std::min(firstCell + i, layer.cells.size() - 1)];
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) {
        Vector sum;
        Vector earlier = {};
        std::memcpy(&sum, layer.biases + firstOutput + part * kLanes, sizeof sum);
        if (layer.accumulates) std::memcpy(&earlier, output + placeOf(i, part), sizeof earlier);
        sums_[i][part] = sum + earlier;
      }
    }
  }

  /// The inputs under one rank of the kernel lie together.
  [[gnu::always_inline]] void addRank(const float* input, std::size_t rank) {
    const std::size_t count = layer_.side * layer_.inputs;
    const std::size_t corner = layer_.side / 2 * (layer_.cellsPerRank + 1);
    const float* inputs[kCells];
    for (std::size_t i = 0; i < kCells; ++i) {
      inputs[i] = input + (cells_[i] - corner + rank * layer_.cellsPerRank) * layer_.inputs;
    }
    const std::size_t perOutput = layer_.side * count;
    const float* weights = layer_.weights + firstOutput_ * perOutput + rank * count * kChannelGroup;
    for (std::size_t tap = 0; tap < count; ++tap, weights += kChannelGroup) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) {
        const std::size_t inGroup = part * kLanes % kChannelGroup;
        Vector factors;
        std::memcpy(&factors, weights + (part * kLanes - inGroup) * perOutput + inGroup,
                    sizeof factors);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kCells; ++i) sums_[i][part] += factors * inputs[i][tap];
      }
    }
  }

  [[gnu::always_inline]] void storeRectified(float* output) const {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCells; ++i) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) {
        const Vector rectified = sums_[i][part] > 0 ? sums_[i][part] : 0;
        std::memcpy(output + placeOf(i, part), &rectified, sizeof rectified);
      }
    }
  }

 private:
  static constexpr std::size_t kLanes = sizeof(Vector) / sizeof(float);
  static constexpr std::size_t kParts = kGroups * kChannelGroup / kLanes;

  [[nodiscard]] std::size_t placeOf(std::size_t i, std::size_t part) const {
    return firstOutput_ + cells_[i] * layer_.outputs + part * kLanes;
  }

  const Convolution& layer_;
  std::size_t firstOutput_;
  std::size_t cells_[kCells];
  Vector sums_[kCells][kParts];
};

/// As many outputs from `first` on as make whole tiles.
template <class Vector, std::size_t kCells, std::size_t kGroups>
[[gnu::always_inline]] inline void convolveTiles(const Convolution& layer, const float* input,
                                                 float* output, std::size_t& first) {
  for (; first + kGroups * kChannelGroup <= layer.outputs; first += kGroups * kChannelGroup) {
    for (std::size_t cell = 0; cell < layer.cells.size(); cell += kCells) {
      Tile<Vector, kCells, kGroups> tile(layer, cell, first, output);
      for (std::size_t rank = 0; rank < layer.side; ++rank) tile.addRank(input, rank);
      tile.storeRectified(output);
    }
  }
}

template <class Vector, std::size_t kCells>
[[gnu::always_inline]] inline void convolve(const Convolution& layer, const float* input,
                                            float* output) {
  std::size_t first = 0;
  // AVX-512 has twice the registers.
  if constexpr (sizeof(Vector) == 64) convolveTiles<Vector, kCells, 2>(layer, input, output, first);
  convolveTiles<Vector, kCells, 1>(layer, input, output, first);
}

std::vector<ConvolutionKernel> findKernels() {
  std::vector<ConvolutionKernel> kernels;
#ifdef __x86_64__
  if (hasAvx512()) kernels.push_back({"avx512", withAvx512<convolve<Floats16, 8>>});
  if (hasAvx2()) kernels.push_back({"avx2", withAvx2<convolve<Floats8, 5>>});
#endif
  kernels.push_back({"portable", convolve<Floats4, 2>});
  return kernels;
}

}  // namespace

const std::vector<ConvolutionKernel>& availableConvolutionKernels() {
  static const std::vector<ConvolutionKernel> kKernels = findKernels();
  return kKernels;
}

}  // namespace btz

// NOLINTEND(*-avoid-c-arrays)
