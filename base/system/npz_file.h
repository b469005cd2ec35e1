#pragma once

#include <span>

#include "base/io/safetensors.h"

namespace btz {

/// An array that is made a row at a time, since all of it may not fit in memory.
struct NumpyArray {
  std::string name;
  /// As NumPy spells it, with the bytes of one item last: "<f4", "|u1".
  std::string type;
  Shape shape;
  std::function<void(std::int64_t row, std::string& bytes)> appendRow;
};

/// What numpy.savez_compressed writes. Atomic.
void writeNpz(const fs::path& path, std::span<const NumpyArray> arrays);

}  // namespace btz
