#pragma once

#include <string>
#include <string_view>

namespace btz {

bool isUtf8(std::string_view text);

/// A text file as people save it (UTF-8, -16 or -32, with a byte order mark or without, or Latin-1;
/// any line ends; no-break spaces from a web page), as UTF-8 with plain spaces and line feeds.
std::string plainText(std::string_view bytes);

}  // namespace btz
