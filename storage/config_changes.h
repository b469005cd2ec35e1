// Where a run's config was changed, as its starts record it.
#pragma once

#include "base/io/json.h"
#include "train/config/schema.h"

namespace btz {

struct ConfigChanges {
  /// The last that had the values from before.
  std::uint64_t generation;
  std::vector<ConfigSchema::Change> keys;
  /// A branch saves its config at once, so a later start from this generation builds on these.
  bool ofBranch = false;
};

/// Gives the start a field for them, if there are any.
void addChanges(nlohmann::ordered_json& start, std::span<const ConfigSchema::Change> changes);

/// Oldest first. Those of a start that a later one took back are left out.
std::vector<ConfigChanges> configChangesOf(std::span<const nlohmann::json> starts);

}  // namespace btz
