#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/files.h"

namespace btz {

/// CRC-32, as in zip and PNG.
std::uint32_t checksum(std::string_view bytes);

/// What a sealed file begins with: a name for its kind, and the version of its format.
struct Seal {
  std::string_view kind;
  std::uint32_t version;
};

/// Writes the seal, a checksum and the content, atomically.
void writeSealed(const fs::path& path, const Seal& seal, std::string_view content);

/// Returns the content. Throws InputError if the file is of another kind or version, or damaged.
std::string readSealed(const fs::path& path, const Seal& seal,
                       std::uintmax_t limit = std::uintmax_t{16} << 30);

}  // namespace btz
