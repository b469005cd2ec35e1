#pragma once

#include <string_view>

namespace btz {

/// A file that `btzero_embed` in cmake/embed.cmake has put into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace btz
