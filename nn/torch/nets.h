// What LibTorch offers the rest of the program, in a header that does not include it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/evaluator.h"
#include "nn/model.h"

namespace btz {

enum class Device : std::uint8_t { Cpu, Cuda };

/// For "auto", "cpu" or "cuda". Throws InputError for "cuda" where there is none.
Device chooseDevice(const std::string& wish);

std::vector<std::string> architectureFamilies();

/// A model of any family, played by LibTorch in batches.
std::unique_ptr<Net> torchNet(const Model& model, Device device);

/// The bytes of an ONNX file.
std::string exportOnnx(const Model& model);

}  // namespace btz
