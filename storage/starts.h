// What a run records of the program and the machine that trained it.
#pragma once

#include "base/io/json.h"
#include "storage/run_directory.h"
#include "train/backend.h"

namespace btz {

/// Adds a line to the run's starts.jsonl, and says so if other code has trained the run so far.
void recordStart(const RunDirectory& directory, const std::vector<std::string>& command,
                 const Backend& backend);

/// What differs between the code of that start and the code that would now train such a net, as in
/// "the custom games have changed". Empty if nothing does.
std::string codeChangeSince(const nlohmann::json& start, const Family& family);

/// Whether two runs, given by their starts, were last started by the same code.
bool bySameCode(std::span<const nlohmann::json> first, std::span<const nlohmann::json> second);

}  // namespace btz
