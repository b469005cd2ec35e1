#pragma once

#include <map>

#include "api/evaluate.h"
#include "arena/ladder.h"

namespace btz {

struct LadderResult {
  MatchSetup setup;
  /// The player's time for a move.
  double seconds;
  std::vector<Rung> rungs;
  /// By each rung's factor: the player's, then its opponent's.
  std::map<double, std::array<ThinkingTime, 2>> times;
  EvenFactor even;
  int forfeits;
};

/// Finds how much more time the opponent needs to hold even, up to `mostFactor` times the player's.
/// Throws InputError.
LadderResult measureTimeOdds(const EvalOptions& options, double mostFactor, const Backend& backend,
                             Monitor& monitor);

Json toJson(const LadderResult& result);

}  // namespace btz
