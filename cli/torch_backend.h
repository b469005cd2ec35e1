// Where LibTorch is wired in.
#pragma once

#include "nn/torch/nets.h"
#include "train/learner.h"

namespace btz {

Backend torchBackend(Device device);

/// One position at a time, as a match or an engine asks, is no work for a GPU.
std::shared_ptr<const Net> netOnCpu(const Model& model);

}  // namespace btz
