#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/io/files.h"

namespace btz {

using Shape = std::vector<std::int64_t>;

/// Row-major floats.
struct Tensor {
  Shape shape;
  std::vector<float> values;

  bool operator==(const Tensor&) const = default;
};

using Tensors = std::map<std::string, Tensor>;

/// The content of a safetensors file whose tensors are all float32.
struct TensorFile {
  std::map<std::string, std::string> metadata;
  Tensors tensors;
};

/// Atomic, and with a checksum in the metadata. Equal content gives equal bytes.
void writeSafetensors(const fs::path& path, const TensorFile& file);

/// Throws InputError if the file cannot be read, or else DamagedFile, naming it and the fault.
/// Files from other programs need no checksum.
TensorFile readSafetensors(const fs::path& path);
TensorFile parseSafetensors(std::string_view bytes, const std::string& origin);

}  // namespace btz
