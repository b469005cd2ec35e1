// What rate and report share: from the names of players to their ratings.
#pragma once

#include "cli/contest.h"
#include "io/run_layout.h"

namespace btz {

struct Snapshot {
  /// RUN@GENERATION.
  std::string name;
  std::uint64_t generation;
  /// Of training, up to it.
  double seconds;
};

std::vector<Snapshot> snapshotsOf(const RunLayout& run);

struct Standing {
  PlayerName name;
  Score score;
  int forfeits;
  EloEstimate rating;
  bool isAnchor;
};

/// Plays a tournament, and returns the standings in the order of `names`. The anchor is the first
/// baseline among them; if there is none, one is added at the end.
std::vector<Standing> rateByTournament(const MatchArguments& arguments,
                                       std::vector<std::string> names, int gamesEach);

}  // namespace btz
