#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/io/checksum.h"
#include "base/io/files.h"

namespace btz {

/// What a checksummed file begins with: a name for its kind, and the version of its format.
struct FileHeader {
  std::string_view kind;
  std::uint32_t version;
};

/// Writes the header, a checksum and the content, atomically.
void writeChecksummed(const fs::path& path, const FileHeader& header, std::string_view content);

/// Returns the content. Throws InputError if the file cannot be read, and DamagedFile if it is of
/// another kind or a later version, or its checksum is wrong.
std::string readChecksummed(const fs::path& path, const FileHeader& header,
                            std::uintmax_t limit = std::uintmax_t{16} << 30);

}  // namespace btz
