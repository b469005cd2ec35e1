#pragma once

#include "api/train.h"

namespace btz {

inline constexpr int kClosingMoveMilliseconds = 2;

/// A match of a few seconds between a run's best net and the baseline. The net has the look
/// ahead only if the run had it.
Score closingMatch(const TrainResult& trained, Monitor& monitor);

inline constexpr int kClosingMoveNodes = 100;

/// The same against the net of `init_from`. Nothing without one, or if it is still the best.
std::optional<Score> matchAgainstStart(const TrainResult& trained, const Backend& backend,
                                       Monitor& monitor);

}  // namespace btz
