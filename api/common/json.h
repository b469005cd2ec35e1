// What the results' JSON forms share.
#pragma once

#include <optional>

#include "arena/statistics.h"
#include "base/io/json.h"
#include "core/types.h"

namespace btz {

using Json = nlohmann::ordered_json;

Json orNull(std::optional<double> number);
/// games and score.
Json scoreJson(double points, int games);
/// Those, score_low and score_high.
Json scoreJson(const ShareEstimate& estimate);
/// elo, elo_low and elo_high.
Json eloJson(const EloEstimate& estimate);
/// Null if nothing is proven, and below 0 for a loss.
Json winsInJson(Outlook outlook);

}  // namespace btz
