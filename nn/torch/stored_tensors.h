// Between LibTorch's tensors and those of a file.
#pragma once

#include <torch/types.h>

#include "base/io/safetensors.h"

namespace btz {

/// For float32.
Tensor fromTorch(const torch::Tensor& tensor);

/// For a buffer of a user's module, which may have any type and any values.
Tensor bufferFromTorch(const torch::Tensor& tensor);

/// Shares the floats' memory, which LibTorch must then only read.
torch::Tensor viewOf(const std::vector<float>& values, torch::IntArrayRef shape);

/// Sets `tensor` to the stored one of that name. Throws InputError if that is missing or does not
/// fit; `holder` is "the model", say. Of a user's buffers, only finite floats must be there.
void copyStored(const Tensors& stored, const std::string& name, const torch::Tensor& tensor,
                bool isUsersBuffer, std::string_view holder);

}  // namespace btz
