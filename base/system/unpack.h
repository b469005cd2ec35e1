#pragma once

#include <cstdint>
#include <string>

namespace btz {

/// The one file that `bytes` hold, if they are gzip, bzip2, xz, zstd, zip or tar; else `bytes`.
/// Throws InputError, naming `origin`, for damage, several files, or more than `limit` bytes.
std::string unpacked(std::string bytes, std::uintmax_t limit, const std::string& origin);

}  // namespace btz
