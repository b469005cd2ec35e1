#include "api/torch/backend.h"

#include "catalog/version.h"
#include "nn/torch/nets.h"
#include "train/torch/torch_learner.h"

namespace btz {
namespace {

std::unique_ptr<Learner> learnerOfThisBuild(LearnerSpec spec) {
  spec.build = buildText();
  return torchLearner(spec);
}

}  // namespace

const Backend& torchBackend() {
  static const Backend kBackend{.families = torchFamilies(),
                                .torchVersion = torchVersion(),
                                .chooseDevice = chooseDevice,
                                .makeLearner = learnerOfThisBuild,
                                .makeTorchNet = torchNet,
                                .exportOnnx = exportOnnx};
  return kBackend;
}

}  // namespace btz
