#include "cli/torch_backend.h"

#include "nn/sparse/quantised_net.h"
#include "train/torch/torch_learner.h"

namespace btz {
namespace {

std::shared_ptr<const Net> playable(const Model& model, Device device) {
  if (model.architecture.family == kSparseFamily) return std::make_shared<QuantisedNet>(model);
  return torchNet(model, device);
}

}  // namespace

Backend torchBackend(Device device) {
  return {.makeLearner = [device](const Config& config) { return torchLearner(config, device); },
          .makeNet = [device](const Model& model) { return playable(model, device); }};
}

std::shared_ptr<const Net> netOnCpu(const Model& model) { return playable(model, Device::Cpu); }

}  // namespace btz
