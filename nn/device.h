// Where and how LibTorch runs, in a header that does not include it.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace btz {

enum class Device : std::uint8_t { Auto, Cpu, Cuda };

inline constexpr std::array kDeviceNames{std::pair("auto", Device::Auto),
                                         std::pair("cpu", Device::Cpu),
                                         std::pair("cuda", Device::Cuda)};

/// `Half` is float16 on a GPU and bfloat16 on a CPU; `Auto` takes it where the hardware has it.
enum class Precision : std::uint8_t { Auto, Single, Half };

/// Whether each thread runs its own batches, or one more thread joins those of all.
enum class Batching : std::uint8_t { Auto, Own, Shared };

/// How LibTorch plays a net. A family's own inference ignores them.
struct InferenceOptions {
  Device device = Device::Cpu;
  Precision precision = Precision::Single;
  Batching batching = Batching::Own;
};

}  // namespace btz
