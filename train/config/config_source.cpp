#include "train/config/config_source.h"

#include "base/system/text_file.h"
#include "base/text.h"
#include "catalog/shipped.h"

namespace btz {

std::optional<ConfigSource> shippedConfig(const std::string& name) {
  for (const EmbeddedFile& file : shippedConfigs()) {
    if (name == file.name || name == fs::path(file.name).stem())
      return ConfigSource{.yaml = std::string(file.bytes), .origin = std::string(file.name)};
  }
  return std::nullopt;
}

ConfigSource configFile(const fs::path& path) {
  return {.yaml = readText(path, kMaxConfigBytes), .origin = path.string(), .file = path};
}

ConfigSource findConfig(const std::string& name, const fs::path& folder) {
  const fs::path path = folder / name;
  if (auto shipped = shippedConfig(name); shipped && (!isReachable(path) || isFolder(path)))
    return std::move(*shipped);
  if (isReachable(path) || fs::path(name).has_parent_path()) return configFile(path);
  std::vector<std::string> names;
  for (const EmbeddedFile& file : shippedConfigs()) names.push_back(fs::path(file.name).stem());
  throw InputError("{} is neither a file{} nor a shipped config: {}", inQuotes(name),
                   folder.empty() ? "" : " in " + folder.string(), joined(names, ", "));
}

}  // namespace btz
