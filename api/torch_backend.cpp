#include "api/torch_backend.h"

#include "nn/torch/nets.h"
#include "train/torch/torch_learner.h"

namespace btz {

const Backend& torchBackend() {
  static const Backend kBackend{.families = torchFamilies(),
                                .torchVersion = torchVersion(),
                                .chooseDevice = chooseDevice,
                                .makeLearner = torchLearner,
                                .makeTorchNet = torchNet,
                                .exportOnnx = exportOnnx};
  return kBackend;
}

}  // namespace btz
