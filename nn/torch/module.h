#pragma once

#include <memory>

#include <torch/nn/module.h>

#include "nn/loss.h"
#include "nn/model.h"
#include "nn/onnx/export.h"
#include "nn/torch/mirror.h"
#include "nn/torch/nets.h"
#include "nn/torch/stored_tensors.h"

namespace btz {

/// A family's layers. To add a family, derive from this in a new file and list it in module.cpp.
class PolicyValueModule : public torch::nn::Module {
 public:
  /// `planes` is [batch, planes, ranks, files].
  virtual Heads<torch::Tensor> forward(const torch::Tensor& planes) = 0;

  /// For a net with a faster way than autograd's: adds the gradient of the usual loss to that of
  /// its parameters. With null `weights`, it only measures the loss. It may be rougher unless the
  /// precision is `Single`.
  virtual std::optional<Validation> ownBackpropagation(const ListedSamples& /*samples*/,
                                                       const LossWeights* /*weights*/,
                                                       Precision /*precision*/) {
    return std::nullopt;
  }

  /// For playing in half precision, which running statistics can overflow: merges normalisations
  /// into the layers before them. The module can then no longer be trained or saved.
  virtual void foldNormalisation() {}

  /// Afterwards the module serves only for `forward`, on that device, with planes of that type.
  virtual void prepareToPlay(torch::Device device, torch::Dtype type);

  /// For a net whose mirror image is a net of the same architecture, which then learns faster: what
  /// the parameter `name`, or its gradient, is in that image, with `swapPairs` on all units.
  [[nodiscard]] virtual torch::Tensor mirrorImage(const std::string& /*name*/,
                                                  const torch::Tensor& /*parameter*/,
                                                  const Mirror& /*mirror*/) const {
    return {};
  }

  /// The same layers once more, for export.
  virtual Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& graph,
                                           const OnnxGraph::Name& planes) const = 0;

  /// True of a user's module, whose buffers may have any type and any values, and may take part in
  /// training. Our own have only running statistics.
  [[nodiscard]] virtual bool hasUsersBuffers() const { return false; }

  /// The parameters, and the running statistics or a user's buffers: all that a model file holds.
  [[nodiscard]] torch::OrderedDict<std::string, torch::Tensor> weights() const;
  /// Takes those from a model. Throws InputError if they do not fit.
  void copyWeights(const Model& model) const;
};

using ModulePointer = std::shared_ptr<PolicyValueModule>;

ModulePointer makeSparseModule(const GameShape& shape, const Architecture& architecture);
ModulePointer makeResNetModule(const GameShape& shape, const Architecture& architecture);
Family resNetFamily();

/// With new random weights. Throws InputError for an unknown family.
ModulePointer makeModule(const GameShape& shape, const Architecture& architecture);

/// With the model's weights. Throws InputError if they do not fit its architecture.
ModulePointer loadModule(const Model& model);

/// `torchNet`, for a module that has its weights.
std::shared_ptr<const Net> moduleNet(const Game& game, ModulePointer module,
                                     const InferenceOptions& options);

torch::Device torchDevice(Device device);
/// Does not wait for the work that a GPU has queued, as a copy from pageable memory would.
torch::Tensor upload(const torch::Tensor& tensor, torch::Device device);

/// Runs the job with LibTorch's generator for the CPU seeded so, and then puts that back as it was,
/// since it is the whole process's. Such jobs run one at a time.
void withTorchSeed(std::uint64_t seed, const std::function<void()>& job);

/// Sets how many threads LibTorch's operators use when this thread calls them.
void useTorchThreads(int threads);

}  // namespace btz
