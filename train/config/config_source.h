// Where the text of a config comes from: a file, or the program itself.
#pragma once

#include <optional>
#include <string>

#include "base/io/files.h"

namespace btz {

inline constexpr std::uintmax_t kMaxConfigBytes = 1 << 18;

struct ConfigSource {
  std::string yaml;
  /// What messages call it.
  std::string origin;
  /// Nothing for a text that is no file.
  std::optional<fs::path> file;
};

/// The shipped config of that name, with or without its ending.
std::optional<ConfigSource> shippedConfig(const std::string& name);

/// Throws InputError.
ConfigSource configFile(const fs::path& path);

/// The file of that name in `folder`, or else the shipped config. Throws InputError.
ConfigSource findConfig(const std::string& name, const fs::path& folder = {});

}  // namespace btz
