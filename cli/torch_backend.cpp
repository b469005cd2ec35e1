#include "cli/torch_backend.h"

#include "nn/batching_net.h"
#include "nn/sparse/quantised_net.h"
#include "train/torch/torch_learner.h"

namespace btz {

Backend torchBackend(const Config& config) {
  const Device device = chooseDevice(config.device);
  const Precision precision = choosePrecision(config.precision, device);
  const bool shared =
      config.evaluator == "shared" || (config.evaluator == "auto" && device == Device::Cuda);
  return {.makeLearner = [device](const Config& given) { return torchLearner(given, device); },
          .makeNet = [=](const Model& model) -> std::shared_ptr<const Net> {
            if (model.architecture.family == kSparseFamily) return netOnCpu(model);
            const std::shared_ptr<const Net> net = torchNet(model, device, precision);
            return shared ? batchingNet(net) : net;
          }};
}

std::shared_ptr<const Net> netOnCpu(const Model& model) {
  if (model.architecture.family == kSparseFamily) return std::make_shared<QuantisedNet>(model);
  return torchNet(model, Device::Cpu);
}

}  // namespace btz
