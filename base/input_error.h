#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace btz {

/// A fault in what the user gave us: a flag, a config, a file. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace btz
