#pragma once

#include "arena/match.h"
#include "selfplay/options.h"

namespace btz {

/// Matches between two of a run's nets.
///
/// Both search as self-play does, noise included. Without the noise, an untrained net's slight
/// preferences act as a fixed strategy, which can beat every net that is trained on its games, and
/// so stall a run at its start.
struct NetMatches {
  Game game;
  const SelfPlayOptions& selfPlay;
  int nodes;
  int openingPlies;
  std::uint64_t seed;
  ThreadPool& pool;
  bool warnedOfOpenings = false;

  /// Each `number` has openings of its own.
  MatchResult play(std::uint64_t number, const std::shared_ptr<const Net>& first,
                   const std::shared_ptr<const Net>& second, MatchPlan plan, int gamesAtOnce);

 private:
  NextOpening openingsOf(std::uint64_t number);
};

}  // namespace btz
