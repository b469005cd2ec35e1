#pragma once

#include "arena/match.h"
#include "core/evaluator.h"
#include "train/config/config.h"

namespace btz {

struct GateDecision {
  Score score;
  bool accepted = false;
  /// The cutoff ended the match before it was settled, so the games played by then decided.
  bool cutShort = false;
  double workSeconds = 0;
};

/// Plays `candidate` against `best`, on openings of that generation's own. The mode must not be
/// off.
GateDecision meetGate(const Config& config, std::uint64_t generation,
                      const std::shared_ptr<const Net>& candidate,
                      const std::shared_ptr<const Net>& best, ThreadTeam& team,
                      const Cutoff& cutoff);

}  // namespace btz
