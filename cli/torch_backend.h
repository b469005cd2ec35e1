// Where LibTorch is wired in.
#pragma once

#include "nn/torch/nets.h"
#include "train/learner.h"

namespace btz {

/// On the config's device. Throws InputError if there is none such.
Backend torchBackend(const Config& config);

/// One position at a time, as a match or an engine asks, is no work for a GPU.
std::shared_ptr<const Net> netOnCpu(const Model& model);

}  // namespace btz
