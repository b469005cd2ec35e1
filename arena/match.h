#pragma once

#include "arena/player.h"
#include "arena/statistics.h"
#include "base/thread_team.h"

namespace btz {

struct Contestant {
  PlayerFactory player;
  Limits limits;
};

struct MatchPlan {
  /// Pair n plays opening n, starting over if there are fewer.
  std::vector<Line> openings;
  int pairs = 0;
  /// Games that each thread plays at once. More than 1 only suits nets that are limited by nodes.
  int tables = 1;
  std::uint64_t seed = 0;
  Cutoff cutoff = {};
  /// Told the score after each pair, one call at a time; true ends the match.
  std::function<bool(const Score&)> enough;
};

struct MatchResult {
  Score score;
  /// Why, for each game that was forfeited.
  std::vector<std::string> forfeits;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// Pairs count in the order of their numbers, whichever ends first. So a match by nodes gives the
/// same result on any number of threads, and one that stops early does not favour short games.
MatchResult playMatch(const Game& game, const Contestant& first, const Contestant& second,
                      const MatchPlan& plan, ThreadTeam& team);

}  // namespace btz
