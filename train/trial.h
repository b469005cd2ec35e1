// The rules of fine-tuning. A short run can harm a net that has had more training, so a run that
// starts from `init_from` is on trial: that net is its fallback, and stays its result until another
// net proves stronger.
#pragma once

#include <bit>

#include "arena/statistics.h"
#include "train/incumbents.h"
#include "train/run_totals.h"

namespace btz {

/// For each start of a run that has an `init_from` and a fallback.
inline bool trialGoesOn(const RunTotals& totals) {
  return totals.onTrial || totals.bestGeneration == 0;
}

/// A trial has further matches against the fallback. They come early and often, so that a weak
/// first net is replaced even if the run is stopped, or has no time for its last match.
inline bool trialMatchIsDue(const RunTotals& totals, bool last) {
  return totals.onTrial && (last || std::has_single_bit(totals.generation));
}

/// Those matches are many, so only a large gain counts. A loss does not, since a run's first nets
/// often lose to an untrained one and yet teach it more.
inline FallbackVerdict trialVerdict(const Score& score) {
  constexpr double kLeastGain = 50;
  return estimateElo(score).low.value_or(0) > kLeastGain ? FallbackVerdict::Stronger
                                                         : FallbackVerdict::Unclear;
}

}  // namespace btz
