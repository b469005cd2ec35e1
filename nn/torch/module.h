#pragma once

#include <memory>

#include <torch/nn/module.h>

#include "nn/model.h"
#include "nn/onnx/export.h"
#include "nn/torch/nets.h"

namespace btz {

/// An architecture. To add one, derive from this in a new file and list it in module.cpp.
class PolicyValueModule : public torch::nn::Module {
 public:
  /// `planes` is [batch, planes, ranks, files].
  virtual Heads<torch::Tensor> forward(const torch::Tensor& planes) = 0;

  /// The same layers once more, for export.
  virtual Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph,
                                           const OnnxGraph::Name& planes) const = 0;

  /// The parameters and the running statistics: all that a model file holds.
  [[nodiscard]] torch::OrderedDict<std::string, torch::Tensor> weights() const;
};

using ModulePointer = std::shared_ptr<PolicyValueModule>;

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture);
ModulePointer makeResNetModule(const GameShape& shape, const Architecture& architecture);

/// With new random weights. Throws InputError for an unknown family.
ModulePointer makeModule(const GameShape& shape, const Architecture& architecture);

/// With the model's weights. Throws InputError if they do not fit its architecture.
ModulePointer loadModule(const Model& model);

torch::Device torchDevice(Device device);
Tensor fromTorch(const torch::Tensor& tensor);
/// Shares the floats' memory, which LibTorch must then only read.
torch::Tensor viewOf(const std::vector<float>& values, torch::IntArrayRef shape);

/// Sets how many threads LibTorch's operators use when this thread calls them.
void useTorchThreads(int threads);

}  // namespace btz
