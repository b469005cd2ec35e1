// The gate lets a candidate through that may be a little weaker than the best net, and such steps
// can add up. So now and then the best net plays the anchor: the last best net that proved stronger
// than the anchor before it.
#pragma once

#include "arena/statistics.h"
#include "train/run_totals.h"

namespace btz {

enum class AnchorVerdict : std::int8_t { Weaker = -1, Unclear, Stronger };

struct AnchorMatch {
  /// Of the net that played the anchor.
  Score score;
  AnchorVerdict verdict = AnchorVerdict::Unclear;
  double seconds = 0;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// Unclear unless the score's 95% interval leaves out an even one.
AnchorVerdict anchorVerdict(const Score& score);

/// For the further matches of a run that is `onTrial`. They are many, so only a large gain counts.
/// A loss does not, since a run's first nets often lose to an untrained one and yet teach it more.
AnchorVerdict trialVerdict(const Score& score);

/// Keeps these matches to a small share of self-play's search. It counts nodes, not seconds, so
/// that a run budgeted in games stays repeatable.
class AnchorSchedule {
 public:
  AnchorSchedule(double nodesPerPosition, double nodesPerGateGame);

  /// 0 if no match is due; one always is in the `last` generation. Matches grow with the run,
  /// whose gains get smaller.
  [[nodiscard]] int pairsDue(const RunTotals& totals, bool last) const;

  /// The same for the further matches of a run that is `onTrial`. They come early and often, so
  /// that a weak net of `init_from` is replaced even if the run is stopped, or has no time for its
  /// last.
  [[nodiscard]] int trialPairsDue(const RunTotals& totals, bool last) const;

 private:
  [[nodiscard]] double wholeMatch(const RunTotals& totals) const;

  double pairsPerPosition_;
};

}  // namespace btz
