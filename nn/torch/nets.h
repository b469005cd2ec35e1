// What LibTorch offers the rest of the program, in a header that does not include it.
#pragma once

#include <memory>
#include <string>

#include "nn/device.h"
#include "nn/family.h"

namespace btz {

/// Such as "2.14.0".
std::string torchVersion();

/// The families that this program was built with.
Families torchFamilies();

/// Never gives `Auto`. Throws InputError for `Cuda` where there is none.
Device chooseDevice(Device wish);
/// Never gives `Auto`.
Precision choosePrecision(Precision wish, Device device);

/// A model of any family, played by LibTorch in batches. Throws InputError for wrong weights.
std::shared_ptr<const Net> torchNet(const Model& model, const InferenceOptions& options = {});

/// Rounds a batch's size up to one of a few, since cuDNN makes a plan for each size that it sees.
std::int64_t paddedBatchSize(std::int64_t size);

/// The bytes of an ONNX file.
std::string exportOnnx(const Model& model);

}  // namespace btz
