// The gate admits a candidate that may be a little weaker than the best net, and such steps can add
// up. So now and then the best net plays an earlier one, which the run can fall back on.
#pragma once

#include "train/budget.h"
#include "train/incumbents.h"
#include "train/net_matches.h"

namespace btz {

struct FallbackMatch {
  /// Of the net that played the fallback. It has no games if there was no match.
  Score score;
  FallbackVerdict verdict = FallbackVerdict::Unclear;
  double seconds = 0;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// Unclear unless the score's 95% interval leaves out an even one.
FallbackVerdict fallbackVerdict(const Score& score);

class FallbackCheck {
 public:
  FallbackCheck(bool enabled, NetMatches& matches) : enabled_(enabled), matches_(matches) {}

  /// Plays `winner`, which has come through the gate, against the fallback if a match is due.
  FallbackMatch check(const GenerationPlan& plan, const ContenderPointer& winner,
                      const ContenderPointer& fallback, bool last);

  /// 0 if no match is due; one always is in the `last` generation. Matches get a small share of
  /// self-play's nodes. Seconds are not counted, so that a run budgeted in games stays repeatable.
  [[nodiscard]] int pairsDue(const RunTotals& totals, bool last) const;

  /// For a run that has played all its games: whether its last match is still to come.
  [[nodiscard]] bool owesMatch(const RunTotals& totals, const Incumbents& nets) const {
    return enabled_ && nets.best != nets.fallback && totals.fallbackPositions != totals.positions;
  }

 private:
  /// The pairs of games that so many positions of self-play pay for.
  [[nodiscard]] double pairsEarned(std::uint64_t positions) const;
  /// Matches grow with the run, whose gains get smaller.
  [[nodiscard]] double pairsInMatch(const RunTotals& totals) const;

  bool enabled_;
  NetMatches& matches_;
};

}  // namespace btz
