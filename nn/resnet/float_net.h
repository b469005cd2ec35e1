#pragma once

#include <memory>

#include "core/evaluator.h"
#include "nn/model.h"
#include "nn/resnet/convolution.h"

namespace btz {

/// A `resnet` played in floats, one position at a time. For a small one, calling LibTorch's
/// operators takes far longer than their arithmetic. Throws InputError for wrong weights.
std::shared_ptr<const Net> floatResNet(
    const Model& model, const ConvolutionKernel& kernel = availableConvolutionKernels().front());

}  // namespace btz
