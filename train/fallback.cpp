#include "train/fallback.h"

#include <algorithm>

#include "train/trial.h"

namespace btz {
namespace {

constexpr double kShareOfNodes = 0.01;
/// A match takes this share of the pairs that the run has earned so far, within the bounds below.
constexpr double kShareOfPairs = 0.2;
constexpr double kFewestPairs = 100;
constexpr double kMostPairs = 2000;
/// Enough for a clean sweep to count, in a run too short to earn a whole match.
constexpr double kFewestLastPairs = 10;

}  // namespace

FallbackVerdict fallbackVerdict(const Score& score) {
  const EloEstimate estimate = estimateElo(score);
  if (estimate.isAboveZero()) return FallbackVerdict::Stronger;
  return estimate.isBelowZero() ? FallbackVerdict::Weaker : FallbackVerdict::Unclear;
}

FallbackMatch FallbackCheck::check(const GenerationPlan& plan, const ContenderPointer& winner,
                                   const ContenderPointer& fallback, bool last) {
  const int usualPairs = pairsDue(plan.totals, last);
  const int pairs =
      trialMatchIsDue(plan.totals, last) ? static_cast<int>(pairsInMatch(plan.totals)) : usualPairs;
  if (pairs == 0 || winner == fallback || plan.gateDeadline.flagged()) return {};

  const Stopwatch watch;
  // Not on the openings by which this generation's candidate was chosen.
  const MatchResult match =
      matches_.play(~plan.generation, winner->net, fallback->net,
                    {.pairs = pairs, .deadline = plan.gateDeadline}, 2 * pairs);
  return {.score = match.score,
          .verdict = usualPairs > 0 ? fallbackVerdict(match.score) : trialVerdict(match.score),
          .seconds = watch.seconds(),
          .workSeconds = match.workSeconds};
}

int FallbackCheck::pairsDue(const RunTotals& totals, bool last) const {
  if (!enabled_) return 0;
  const double earned = pairsEarned(totals.positions);
  const double pairs = pairsInMatch(totals);
  if (last) return static_cast<int>(std::clamp(earned, kFewestLastPairs, pairs));
  return earned - pairsEarned(totals.fallbackPositions) >= pairs ? static_cast<int>(pairs) : 0;
}

double FallbackCheck::pairsEarned(std::uint64_t positions) const {
  // A game has about as many plies as its board has squares.
  const double nodesInPair = 2.0 * matches_.nodes * matches_.game.shape().board.squares();
  return kShareOfNodes * matches_.selfPlay.simulations / nodesInPair *
         static_cast<double>(positions);
}

double FallbackCheck::pairsInMatch(const RunTotals& totals) const {
  return std::clamp(kShareOfPairs * pairsEarned(totals.positions), kFewestPairs, kMostPairs);
}

}  // namespace btz
