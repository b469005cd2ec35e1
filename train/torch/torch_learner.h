#pragma once

#include "nn/torch/nets.h"
#include "train/learner.h"

namespace btz {

/// A new net of the config's architecture, with weights drawn from its seed.
std::unique_ptr<Learner> torchLearner(const Config& config, Device device);

}  // namespace btz
