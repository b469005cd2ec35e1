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

/// Returns what `work` does. An InputError from it gets `origin`, such as a file's name, in front.
template <class Work>
auto withOrigin(std::string_view origin, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError("{}: {}", origin, error.what());
  }
}

}  // namespace btz
