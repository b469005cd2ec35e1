// Messages for code that must compile with the standard library alone, as a game's rules must.
#pragma once

#include <sstream>
#include <string>

namespace btz {

template <class... Parts>
std::string concatenated(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/// A program that is built without the rest of btzero defines this itself, to throw a
/// std::runtime_error.
[[noreturn]] void throwInputError(const std::string& message);

/// Throws InputError, with the parts as its message.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throwInputError(concatenated(parts...));
}

}  // namespace btz
