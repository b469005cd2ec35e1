#include "storage/config_changes.h"

#include "train/config/renamed_keys.h"

namespace btz {

void addChanges(nlohmann::ordered_json& start, std::span<const ConfigSchema::Change> changes) {
  for (const ConfigSchema::Change& change : changes)
    start["changes"][change.key] = nlohmann::ordered_json::array({change.before, change.after});
}

std::vector<ConfigChanges> configChangesOf(std::span<const nlohmann::json> starts) {
  std::vector<ConfigChanges> all;
  for (const nlohmann::json& start : starts) {
    if (!start.contains("generation") || !start["generation"].is_number_unsigned()) continue;
    ConfigChanges changes{.generation = start["generation"],
                          .ofBranch = start.contains("branched_from")};
    std::erase_if(all, [&](const auto& earlier) {
      return earlier.generation >= changes.generation + (earlier.ofBranch ? 1 : 0);
    });
    const nlohmann::json keys = start.value("changes", nlohmann::json());
    for (const auto& [key, values] : keys.items()) {
      if (values.is_array() && values.size() == 2 && values[0].is_string() && values[1].is_string())
        changes.keys.push_back({.key = currentKey(key), .before = values[0], .after = values[1]});
    }
    if (!changes.keys.empty()) all.push_back(std::move(changes));
  }
  return all;
}

}  // namespace btz
