#include "arena/statistics.h"

#include <cmath>

#include <spdlog/fmt/fmt.h>

namespace btz {
namespace {

constexpr double kNormal95 = 1.959964;

double eloOf(double share) { return 400 * std::log10(share / (1 - share)); }

/// How many independent games the pairs are worth. An opening that favours one colour makes a pair
/// split, and so steadier than two separate games; one that suits a player makes it less steady.
double effectiveGames(const Score& score) {
  // Half a split pair and a quarter of each other kind are added, as chance alone would give, so
  // that a short match in which every pair split does not claim certainty.
  const double lost = score.pairs[0] + 0.25;
  const double split = score.pairs[1] + 0.5;
  const double won = score.pairs[2] + 0.25;
  const double pairs = lost + split + won;
  const double mean = (split / 2 + won) / pairs;
  const double pairVariance = (split / 4 + won) / pairs - mean * mean;
  return score.games() * mean * (1 - mean) / (2 * pairVariance);
}

}  // namespace

double expectedShare(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

EloEstimate estimateElo(const Score& score) {
  if (score.games() == 0) return {};
  // Wilson's score interval, which stays sound near 0 and 1.
  const double games = effectiveGames(score);
  const double share = score.share();
  const double z2 = kNormal95 * kNormal95;
  const double centre = (games * share + z2 / 2) / (games + z2);
  const double reach = kNormal95 * std::sqrt(games * share * (1 - share) + z2 / 4) / (games + z2);
  EloEstimate estimate;
  if (share > 0 && share < 1) estimate.elo = eloOf(share);
  if (share > 0) estimate.low = eloOf(centre - reach);
  if (share < 1) estimate.high = eloOf(centre + reach);
  return estimate;
}

std::string describe(const Score& score) {
  const auto [elo, low, high] = estimateElo(score);
  const std::string games = fmt::format("{:.1f}% of {} games", 100 * score.share(), score.games());
  if (elo && low && high) {
    return fmt::format("{}, Elo {:+} [{:+}, {:+}]", games, std::lround(*elo), std::lround(*low),
                       std::lround(*high));
  }
  if (low) return fmt::format("{}, Elo over {:+}", games, std::lround(*low));
  if (high) return fmt::format("{}, Elo under {:+}", games, std::lround(*high));
  return "no games";
}

Sprt::Sprt(double weakElo, double strongElo, double errorRate)
    : perWin_(std::log(expectedShare(strongElo) / expectedShare(weakElo))),
      perLoss_(std::log(expectedShare(-strongElo) / expectedShare(-weakElo))),
      threshold_(std::log((1 - errorRate) / errorRate)) {}

double Sprt::evidence(const Score& score) const {
  return perWin_ * score.wins() + perLoss_ * (score.games() - score.wins());
}

bool Sprt::conclusive(const Score& score) const { return std::abs(evidence(score)) >= threshold_; }

}  // namespace btz
