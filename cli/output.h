#pragma once

#include <nlohmann/json.hpp>

#include "arena/statistics.h"
#include "core/types.h"
#include "io/files.h"

namespace btz {

using Json = nlohmann::ordered_json;

/// Makes the folder of a file that a user asks for, and tries it, so that no work is done for a
/// file that cannot be written. Throws InputError.
fs::path preparedOutput(const std::string& name);

Json orNull(std::optional<double> number);
/// games and score.
Json scoreJson(int wins, int games);
/// elo, elo_low and elo_high.
Json eloJson(const EloEstimate& estimate);

/// Null if nothing is proven, and below 0 for a loss.
Json winsInJson(Outlook outlook);

/// Bytes that are not UTF-8, as a path may have, are replaced.
std::string jsonText(const Json& json);
/// On a line of standard output.
void printJson(const Json& json);

}  // namespace btz
