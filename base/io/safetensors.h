#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/io/files.h"

namespace btz {

using Shape = std::vector<std::int64_t>;

/// Numbers that are only carried, bit for bit: a buffer of a user's module.
struct VerbatimData {
  /// As the format names it: "BOOL", "I64".
  std::string type;
  std::string bytes;

  bool operator==(const VerbatimData&) const = default;
};

/// Row-major floats, unless it is `verbatim`.
struct Tensor {
  Shape shape;
  std::vector<float> values;
  std::optional<VerbatimData> verbatim;

  [[nodiscard]] std::string type() const { return verbatim ? verbatim->type : "F32"; }
  [[nodiscard]] std::string_view bytes() const;

  bool operator==(const Tensor&) const = default;
};

using Tensors = std::map<std::string, Tensor>;

/// The content of a safetensors file.
struct TensorFile {
  std::map<std::string, std::string> metadata;
  Tensors tensors;
};

/// With a checksum in the metadata. Equal content gives equal bytes.
std::string safetensorsBytes(const TensorFile& file);
/// Writes those atomically.
void writeSafetensors(const fs::path& path, const TensorFile& file);

/// Throws InputError if the file cannot be read, or else DamagedFile, naming it and the fault.
/// Files from other programs need no checksum.
TensorFile readSafetensors(const fs::path& path);
TensorFile parseSafetensors(std::string_view bytes, const std::string& origin);

}  // namespace btz
