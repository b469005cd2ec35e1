#pragma once

#include "base/input_error.h"
#include "base/text.h"
#include "nn/family.h"
#include "nn/resnet/float_net.h"
#include "nn/resnet_layers.h"
#include "nn/sparse/weights.h"

namespace btz {

/// For a `sparse` net or a `resnet`. For any other, the InputError ends with `advice`.
inline std::shared_ptr<const Net> makeNetWithoutTorch(const Model& model, std::string_view advice) {
  const std::string& family = model.architecture.family;
  if (family == kSparseFamily) return quantisedNet(model);
  if (family == kResNetFamily) return floatResNet(model);
  if (const Family python = pythonFamily(); family == python.name) python.requireUsable();
  throw InputError("it is a {} net, {}", inQuotes(family), advice);
}

}  // namespace btz
