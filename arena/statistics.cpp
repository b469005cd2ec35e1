#include "arena/statistics.h"

#include <cmath>

#include <fmt/format.h>

namespace btz {
namespace {

constexpr double kIntervalPriorPairs = 2;
/// Wins are whole numbers, which a short or lopsided match must allow for. With none of this, 93%
/// of its intervals hold the truth; with the customary half a game, 98%.
constexpr double kContinuityGames = 0.25;

double eloOf(double share) { return 400 * std::log10(share / (1 - share)); }

/// The end of Wilson's score interval that lies `z` standard errors from the share.
double wilsonBound(double share, double games, double z) {
  const double reach = z * std::sqrt(games * share * (1 - share) + z * z / 4);
  return (games * share + z * z / 2 + reach) / (games + z * z);
}

}  // namespace

double gameWeight(const Score& score, double priorPairs) {
  constexpr std::array kChance{0.25, 0.0, 0.5, 0.0, 0.25};
  double pairs = 0;
  double sum = 0;
  double squares = 0;
  for (int halfPoints = 0; halfPoints < std::ssize(kChance); ++halfPoints) {
    const double count = score.pairs[halfPoints] + priorPairs * kChance[halfPoints];
    pairs += count;
    sum += count * halfPoints / 4;
    squares += count * halfPoints * halfPoints / 16;
  }
  const double mean = sum / pairs;
  const double pairVariance = squares / pairs - mean * mean;
  return mean * (1 - mean) / (2 * pairVariance);
}

double logLikelihood(double wins, double losses, double logit) {
  const double logLikelierChance = -std::log1p(std::exp(-std::abs(logit)));
  return (wins + losses) * logLikelierChance - (logit > 0 ? losses : wins) * std::abs(logit);
}

double expectedShare(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

ShareEstimate estimateShare(double points, int games, double weight) {
  if (games == 0) return {};
  const double share = points / games;
  const double correction = kContinuityGames / games;
  return {.games = games,
          .share = share,
          .low = share > 0 ? wilsonBound(share - correction, games * weight, -kNormal95) : 0,
          .high = share < 1 ? wilsonBound(share + correction, games * weight, kNormal95) : 1};
}

ShareEstimate estimateShare(const Score& score) {
  return estimateShare(score.points(), score.games(), gameWeight(score, kIntervalPriorPairs));
}

std::string describe(const ShareEstimate& estimate) {
  const auto [games, share, low, high] = estimate;
  if (games == 0) return "none";
  return fmt::format("{:.1f}% [{:.1f}, {:.1f}]", 100 * share, 100 * low, 100 * high);
}

EloEstimate estimateElo(const Score& score) {
  const auto [games, share, low, high] = estimateShare(score);
  if (games == 0) return {};
  EloEstimate estimate;
  if (share > 0 && share < 1) estimate.elo = eloOf(share);
  if (share > 0) estimate.low = eloOf(low);
  if (share < 1) estimate.high = eloOf(high);
  return estimate;
}

std::string describe(const EloEstimate& estimate) {
  const auto& [elo, low, high] = estimate;
  if (elo && low && high) {
    return fmt::format("{:+} [{:+}, {:+}]", std::lround(*elo), std::lround(*low),
                       std::lround(*high));
  }
  if (low) return fmt::format("over {:+}", std::lround(*low));
  return high ? fmt::format("under {:+}", std::lround(*high)) : "unknown";
}

std::string describe(const Score& score) {
  if (score.games() == 0) return "no games";
  return fmt::format("{:.1f}% of {} games{}, Elo {}", 100 * score.share(), score.games(),
                     score.draws > 0 ? fmt::format(" ({} drawn)", score.draws) : "",
                     describe(estimateElo(score)));
}

Sprt::Sprt(double weakElo, double strongElo, double errorRate)
    : perWin_(std::log(expectedShare(strongElo) / expectedShare(weakElo))),
      perLoss_(std::log(expectedShare(-strongElo) / expectedShare(-weakElo))),
      bound_(std::log((1 - errorRate) / errorRate)) {}

double Sprt::llr(const Score& score) const {
  return gameWeight(score) *
         (perWin_ * score.points() + perLoss_ * (score.games() - score.points()));
}

bool Sprt::conclusive(const Score& score) const { return std::abs(llr(score)) >= bound_; }

}  // namespace btz
