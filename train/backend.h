#pragma once

#include <functional>
#include <memory>

#include "nn/family.h"
#include "train/learner.h"

namespace btz {

/// All that the program needs from LibTorch, so that the rest builds and is tested without it.
struct Backend {
  Families families;
  std::string torchVersion;
  /// Never gives `Auto`. Throws InputError for a device that is not there.
  std::function<Device(Device)> chooseDevice;
  std::function<std::unique_ptr<Learner>(const LearnerSpec&)> makeLearner;
  /// Where a family has no inference of its own.
  std::function<std::shared_ptr<const Net>(const Model&, const InferenceOptions&)> makeTorchNet;
  /// The bytes of an ONNX file.
  std::function<std::string(const Model&)> exportOnnx;

  /// By default on the CPU: a match or an engine asks too few positions at a time for a GPU.
  [[nodiscard]] MakeNet netMaker(const InferenceOptions& options = {}) const {
    return [known = families, byTorch = makeTorchNet, options](const Model& model) {
      const Family& family = familyOf(known, model.architecture);
      const auto own = family.makeNet != nullptr ? family.makeNet(model, options) : nullptr;
      return own ? own : byTorch(model, options);
    };
  }
};

}  // namespace btz
