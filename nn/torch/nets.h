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

/// `Half` is float16 on a GPU, and bfloat16 on a CPU.
enum class Precision : std::uint8_t { Single, Half };

/// For "single", "half", or "auto": half where the hardware has it.
Precision choosePrecision(const std::string& wish, Device device);

std::vector<std::string> architectureFamilies();

/// A model of any family, played by LibTorch in batches.
std::unique_ptr<Net> torchNet(const Model& model, Device device,
                              Precision precision = Precision::Single);

/// The bytes of an ONNX file.
std::string exportOnnx(const Model& model);

}  // namespace btz
