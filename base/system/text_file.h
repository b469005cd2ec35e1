#pragma once

#include "base/io/files.h"

namespace btz {

/// UTF-8, or what a byte order mark names, as UTF-8. Bytes that do not fit become `kUndecodable`.
std::string decodeText(std::string_view bytes);

/// The text of a file that a user has written, and may have compressed. Throws InputError, naming
/// `origin` and the format, if it is not plain text or unpacks to more than `limit` bytes.
std::string textOfFile(std::string bytes, std::uintmax_t limit, const std::string& origin);

inline std::string readText(const fs::path& path, std::uintmax_t limit) {
  return textOfFile(readFile(path, limit), limit, path.string());
}

/// Whether UTF-8 text has a letter of any script.
bool hasLetter(std::string_view text);

}  // namespace btz
