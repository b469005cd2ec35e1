#include "train/anchor.h"

#include <algorithm>
#include <bit>

namespace btz {
namespace {

constexpr double kShareOfNodes = 0.01;
/// A match takes this share of the pairs that the run has paid for so far, within the bounds below.
constexpr double kShareOfPairs = 0.2;
constexpr double kFewestPairs = 100;
constexpr double kMostPairs = 2000;
/// Enough for a clean sweep to count, in a run too short to pay for a whole match.
constexpr double kFewestLastPairs = 10;

}  // namespace

AnchorVerdict anchorVerdict(const Score& score) {
  const EloEstimate estimate = estimateElo(score);
  if (estimate.low.value_or(0) > 0) return AnchorVerdict::Stronger;
  return estimate.high.value_or(0) < 0 ? AnchorVerdict::Weaker : AnchorVerdict::Unclear;
}

AnchorVerdict trialVerdict(const Score& score) {
  constexpr double kLeastGain = 50;
  return estimateElo(score).low.value_or(0) > kLeastGain ? AnchorVerdict::Stronger
                                                         : AnchorVerdict::Unclear;
}

AnchorSchedule::AnchorSchedule(double nodesPerPosition, double nodesPerGateGame)
    : pairsPerPosition_(kShareOfNodes * nodesPerPosition / (2 * nodesPerGateGame)) {}

double AnchorSchedule::wholeMatch(const RunTotals& totals) const {
  const double paid = pairsPerPosition_ * static_cast<double>(totals.positions);
  return std::clamp(kShareOfPairs * paid, kFewestPairs, kMostPairs);
}

int AnchorSchedule::trialPairsDue(const RunTotals& totals, bool last) const {
  const bool due = totals.onTrial && (last || std::has_single_bit(totals.generation));
  return due ? static_cast<int>(wholeMatch(totals)) : 0;
}

int AnchorSchedule::pairsDue(const RunTotals& totals, bool last) const {
  const double paid = pairsPerPosition_ * static_cast<double>(totals.positions);
  const double spent = pairsPerPosition_ * static_cast<double>(totals.anchorPositions);
  const double pairs = wholeMatch(totals);
  if (last) return static_cast<int>(std::clamp(paid, kFewestLastPairs, pairs));
  return paid - spent >= pairs ? static_cast<int>(pairs) : 0;
}

}  // namespace btz
