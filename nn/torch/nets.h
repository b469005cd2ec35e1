// What LibTorch offers the rest of the program, in a header that does not include it.
#pragma once

#include <memory>
#include <string>

#include "nn/device.h"
#include "nn/family.h"

namespace btz {

/// "2.14.0".
std::string torchVersion();

/// Those that this program was built with.
Families torchFamilies();

/// Never `Auto`. Throws InputError for `Cuda` where there is none.
Device chooseDevice(Device wish);
/// Never `Auto`.
Precision choosePrecision(Precision wish, Device device);

/// A model of any family, played by LibTorch in batches. Throws InputError for wrong weights.
std::shared_ptr<const Net> torchNet(const Model& model, const InferenceOptions& options = {});

/// One of a few sizes, for batches that would have every size: cuDNN makes a plan for each.
std::int64_t paddedBatchSize(std::int64_t size);

/// The bytes of an ONNX file.
std::string exportOnnx(const Model& model);

}  // namespace btz
