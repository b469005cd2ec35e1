// What a run records of the program and the machine that trained it.
#pragma once

#include "api/json.h"
#include "train/backend.h"
#include "train/storage/run_directory.h"

namespace btz {

/// Adds a line to the run's starts.jsonl.
void recordStart(const RunDirectory& directory, const std::vector<std::string>& command,
                 const Backend& backend);

/// Its whole lines, oldest first. A run of release 1 has none.
std::vector<nlohmann::json> startsOf(const RunLayout& run);

}  // namespace btz
