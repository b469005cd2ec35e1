// A `resnet`'s weights as its inference reads them, with each batch norm merged into its layer.
#pragma once

#include <Eigen/Core>

#include "nn/aligned_array.h"
#include "nn/model.h"
#include "nn/resnet_layers.h"

namespace btz {

using RowMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The numbers of a `Convolution`. Channels that only fill a group are all zero.
struct ConvolutionWeights {
  std::size_t side;
  std::size_t inputs;
  std::size_t outputs;
  AlignedArray<float> weights;
  AlignedArray<float> biases;
};

struct ResNetWeights {
  /// Throws InputError if the model's weights do not fit its architecture.
  explicit ResNetWeights(const Model& model);

  ConvolutionWeights stem;
  /// Two for each block.
  std::vector<ConvolutionWeights> tower;
  /// Three rows for each kind of move, one for each rank of its kernel: [file, channel].
  RowMatrix policy;
  std::vector<float> policyBiases;
  ConvolutionWeights valuePlanes;
  RowMatrix valueHidden;
  Eigen::VectorXf valueHiddenBiases;
  Eigen::VectorXf valueOut;
  float valueOutBias;
};

}  // namespace btz
