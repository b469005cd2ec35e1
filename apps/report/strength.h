// The matches that a report rests on.
#pragma once

#include "api/common/tournament.h"
#include "apps/report/runs.h"

namespace btz {

struct RatedNet {
  KeptNet net;
  EloEstimate rating;
  /// See `Standing`.
  double fittedElo;
};

/// A run's last net against the one that it had about halfway.
struct LateGain {
  KeptNet from;
  KeptNet to;
  Score score;
};

struct RunStrength {
  /// Oldest first.
  std::vector<RatedNet> nets;
  std::optional<LateGain> lateGain;
};

/// Between the last nets of two runs, or seed by seed between those of two groups.
struct HeadToHead {
  /// The one that scored more comes first.
  std::array<std::string, 2> names;
  Score score;
  /// With several seeds, its interval also covers how much they differ.
  EloEstimate lead;
  std::size_t seeds;
};

struct Strength {
  /// Nothing if no games were played.
  std::optional<PlayerSpec> anchor;
  /// The limits of the nets.
  TimeControl timeControl;
  int gamesEach = 0;
  /// Some snapshots were left out to keep the tournament short.
  bool thinned = false;
  std::map<const ReportedRun*, RunStrength> runs;
  std::vector<HeadToHead> headToHead;
};

/// Each game's runs have a tournament, and an anchor, of their own. Throws InputError.
Strength measureStrength(const RatingOptions& options, std::span<const RunGroup> groups,
                         const Backend& backend, Monitor& monitor);

}  // namespace btz
