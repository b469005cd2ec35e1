#include "arena/seed_statistics.h"

#include <cmath>

#include <Eigen/Cholesky>

namespace btz {
namespace {

/// The two-sided 95% point of Student's t; from three degrees on, by Fisher's expansion.
double student95(std::size_t degrees) {
  if (degrees < 3) return degrees == 1 ? 12.706 : 4.303;
  const double x = 1 / static_cast<double>(degrees);
  return kNormal95 + x * (2.372 + x * (2.823 + x * (2.556 + x * 1.59)));
}

}  // namespace

Lead leadOf(const Score& score) {
  // Half a win and half a loss keep a clean sweep finite.
  const double wins = score.points() + 0.5;
  const double losses = score.games() - score.points() + 0.5;
  return {.elo = kEloPerLogit * std::log(wins / losses),
          .variance = kEloPerLogit * kEloPerLogit * (1 / wins + 1 / losses) / gameWeight(score)};
}

std::vector<Lead> leadsOverFirst(const std::map<std::pair<int, int>, Lead>& matches, int players) {
  Eigen::MatrixXd precision = Eigen::MatrixXd::Zero(players, players);
  Eigen::VectorXd weighted = Eigen::VectorXd::Zero(players);
  for (const auto& [pair, lead] : matches) {
    const auto [first, second] = pair;
    for (const auto& [one, other, sign] :
         {std::tuple(first, second, 1), std::tuple(second, first, -1)}) {
      precision(one, one) += 1 / lead.variance;
      precision(one, other) -= 1 / lead.variance;
      weighted[one] += sign * lead.elo / lead.variance;
    }
  }
  // Player 0 is fixed at 0.
  precision.row(0).setZero();
  precision.col(0).setZero();
  precision(0, 0) = 1;
  const Eigen::MatrixXd covariance =
      precision.llt().solve(Eigen::MatrixXd::Identity(players, players));
  std::vector<Lead> leads(players);
  for (int player = 1; player < players; ++player) {
    leads[player] = {.elo = covariance.col(player).dot(weighted),
                     .variance = covariance(player, player)};
  }
  return leads;
}

MeanEstimate meanOf(std::span<const double> numbers, double leastVariance) {
  const auto count = static_cast<double>(numbers.size());
  const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / count;
  if (numbers.size() == 1) return {.mean = mean, .margin = kNormal95 * std::sqrt(leastVariance)};
  double squares = 0;
  for (const double number : numbers) squares += (number - mean) * (number - mean);
  const double variance = std::max(squares / (count - 1), leastVariance);
  return {.mean = mean, .margin = student95(numbers.size() - 1) * std::sqrt(variance / count)};
}

MeanEstimate meanLead(std::span<const Lead> bySeed) {
  std::vector<double> elos;
  double gamesVariance = 0;
  for (const Lead& lead : bySeed) {
    elos.push_back(lead.elo);
    gamesVariance += lead.variance / static_cast<double>(bySeed.size());
  }
  return meanOf(elos, gamesVariance);
}

}  // namespace btz
