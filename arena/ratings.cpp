#include "arena/ratings.h"

#include <algorithm>
#include <cmath>

#include "arena/rating_fit.h"

namespace btz {
namespace {

/// The precision of a Gaussian prior at 0: too weak to move a rating, but a clean sweep stays
/// finite.
constexpr double kWeakPrior = 1e-4;
constexpr double kIntervalToleranceElo = 0.25;

/// How far the player's rating can go from the best `fit`, whose log-likelihood is `best`, before
/// the best fit of the others gets too unlikely. `shift` is a first guess at how far all go.
double endOfInterval(RatingFit fit, double best, int player, Eigen::VectorXd shift) {
  const Eigen::VectorXd estimate = fit.logits();
  fit.fix(player);
  // Newton's method cannot miss, since the likelihood falls ever faster.
  for (;;) {
    fit.moveTo(estimate + shift);
    const double spare = fit.maximise(1e-3) - (best - kDeviance95 / 2);
    const double further = -spare / fit.slope(player);
    const double distance = shift[player] + further;
    if (kEloPerLogit * std::abs(further) < kIntervalToleranceElo)
      return kEloPerLogit * (estimate[player] + distance);
    shift = (fit.logits() - estimate) * std::clamp(distance / shift[player], 0.25, 4.0);
  }
}

/// With `byWins`, the players against whom `start` has scored, those against whom they have scored,
/// and so on. Otherwise the players who have scored against `start`, and so on.
std::vector<bool> chainFrom(const Crosstable& table, int start, bool byWins) {
  std::vector<bool> reached(table.players());
  reached[start] = true;
  for (int round = 0; round < table.players(); ++round) {
    for (const auto& [pair, score] : table.scores()) {
      const Score seen = byWins ? score : score.reversed();
      if (reached[pair.first] && seen.points() > 0) reached[pair.second] = true;
      if (reached[pair.second] && seen.points() < seen.games()) reached[pair.first] = true;
    }
  }
  return reached;
}

RatingFit correctedFit(const Crosstable& table, int anchor) {
  RatingFit fit(table, kWeakPrior);
  fit.fix(anchor);
  fit.maximise();
  fit.reduceBias();
  return fit;
}

}  // namespace

void Crosstable::add(int first, int second, const Score& score) {
  scores_[std::minmax(first, second)] += first < second ? score : score.reversed();
}

Score Crosstable::total(int player) const {
  Score sum;
  for (const auto& [pair, score] : scores_) {
    if (pair.first == player) sum += score;
    if (pair.second == player) sum += score.reversed();
  }
  return sum;
}

std::vector<EloEstimate> Crosstable::ratings(int anchor) const {
  RatingFit fit = correctedFit(*this, anchor);
  const double best = fit.maximise();
  const Eigen::MatrixXd covariance = fit.covariance();
  const std::vector<bool> boundedAbove = chainFrom(*this, anchor, true);
  const std::vector<bool> boundedBelow = chainFrom(*this, anchor, false);

  std::vector<EloEstimate> ratings(players_);
  for (int player = 0; player < players_; ++player) {
    if (player == anchor) continue;
    auto& [elo, low, high] = ratings[player];
    // Where the ends would be if the likelihood were a normal distribution.
    const Eigen::VectorXd shift =
        covariance.col(player) * kNormal95 / std::sqrt(covariance(player, player));
    if (boundedBelow[player]) low = endOfInterval(fit, best, player, -shift);
    if (boundedAbove[player]) high = endOfInterval(fit, best, player, shift);
    if (low && high) elo = kEloPerLogit * fit.logits()[player];
  }
  ratings[anchor] = {.elo = 0, .low = 0, .high = 0};
  return ratings;
}

std::vector<double> Crosstable::fittedLeads(int anchor) const {
  const RatingFit fit = correctedFit(*this, anchor);
  std::vector<double> leads(players_);
  for (int player = 0; player < players_; ++player)
    leads[player] = kEloPerLogit * fit.logits()[player];
  return leads;
}

}  // namespace btz
