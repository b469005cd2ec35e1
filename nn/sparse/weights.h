// Between a stored `Model` and the `sparse` net, whose inference knows no files.
#pragma once

#include "nn/model.h"
#include "nn/sparse/quantised_net.h"

namespace btz {

/// They must not outlive the model. Throws InputError if its tensors do not fit its architecture.
std::vector<LayerWeights> sparseWeights(const Model& model);

/// Throws InputError, as `sparseWeights` does.
std::shared_ptr<const Net> quantisedNet(const Model& model,
                                        const Kernels& kernels = availableKernels().front());

/// A `sparse` model of uniform noise, the same on every platform: for benchmarks and tests.
Model randomSparseModel(const Game& game, int hidden, int valueHidden, std::uint64_t seed);

}  // namespace btz
