// A convolution and the ReLU after it, on one position.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace btz {

/// Output channels come in groups of this many, so that a group fills whole vectors.
inline constexpr std::size_t kChannelGroup = 16;

/// Activations lie cell by cell, each with all its channels, on a board with a border of zeros.
struct Convolution {
  /// The kernel's side: 1 or 3.
  std::size_t side;
  std::size_t inputs;
  std::size_t outputs;
  /// [group of outputs, rank, file, input, output in the group].
  const float* weights;
  const float* biases;
  /// Adds to what the output holds, for a residual connection.
  bool accumulates;

  /// The cells within the border.
  std::span<const std::size_t> cells;
  std::size_t cellsPerRank;
};

struct ConvolutionKernel {
  std::string_view name;
  void (*convolve)(const Convolution& layer, const float* input, float* output);
};

/// Those that this processor can run, fastest first. The last is the portable one.
const std::vector<ConvolutionKernel>& availableConvolutionKernels();

}  // namespace btz
