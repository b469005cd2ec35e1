#include "arena/ratings.h"

#include <cmath>
#include <numbers>
#include <utility>

#include <Eigen/Cholesky>

namespace btz {
namespace {

using Eigen::MatrixXd, Eigen::VectorXd;
using Scores = std::map<std::pair<int, int>, Score>;

constexpr double kEloPerLogit = 400 / std::numbers::ln10;
/// A pull towards the anchor that is too faint to move a rating, and keeps a clean sweep finite.
constexpr double kFaintPull = 1e-4;
/// While games are few, a stronger one keeps a lucky sweep from looking settled.
constexpr double kPairingPull = 0.03;

double winChance(double logit) { return 1 / (1 + std::exp(-logit)); }

Score reversed(const Score& score) { return {{score.pairs[2], score.pairs[1], score.pairs[0]}}; }

/// Ratings in logits, and the climb to the likeliest ones.
class Fit {
 public:
  Fit(const Scores& scores, int players, double pull)
      : pull_(pull), logits_(VectorXd::Zero(players)) {
    for (const auto& [pair, score] : scores) {
      const double worth = worthOfGame(score);
      results_.push_back(
          {pair.first, pair.second, worth * score.wins(), worth * (score.games() - score.wins())});
    }
  }

  [[nodiscard]] double logit(int player) const { return logits_[player]; }

  /// Keeps the player's rating there from now on.
  void hold(int player, double logit) {
    if (std::ranges::count(held_, player) == 0) held_.push_back(player);
    logits_[player] = logit;
  }

  /// Newton's method. Returns the log-likelihood at the top.
  double climb() {
    double height = heightAt(logits_);
    for (double gain = 1; gain > 1e-7;) {
      VectorXd slope;
      const MatrixXd bend = curvature(slope);
      VectorXd step = bend.llt().solve(slope);
      // Far from the top, the likelihood is no parabola.
      while (heightAt(logits_ + step) < height && step.norm() > 1e-9) step /= 2;
      logits_ += step;
      gain = heightAt(logits_) - height;
      height += gain;
    }
    return height;
  }

  /// Of each rating's lead over the player's.
  [[nodiscard]] VectorXd variancesAgainst(int player) const {
    VectorXd slope;
    const MatrixXd covariance =
        curvature(slope).llt().solve(MatrixXd::Identity(logits_.size(), logits_.size()));
    return (covariance.diagonal() - 2 * covariance.col(player)).array() +
           covariance(player, player);
  }

 private:
  struct Result {
    int first;
    int second;
    double wins;
    double losses;
  };

  [[nodiscard]] double heightAt(const VectorXd& logits) const {
    double height = -pull_ * logits.squaredNorm() / 2;
    for (const auto& [first, second, wins, losses] : results_) {
      height += logLikelihood(wins, losses, logits[first] - logits[second]);
    }
    return height;
  }

  MatrixXd curvature(VectorXd& slope) const {
    slope = -pull_ * logits_;
    MatrixXd bend = pull_ * MatrixXd::Identity(logits_.size(), logits_.size());
    for (const auto& [first, second, wins, losses] : results_) {
      const double chance = winChance(logits_[first] - logits_[second]);
      const double surprise = wins - (wins + losses) * chance;
      const double weight = (wins + losses) * chance * (1 - chance);
      slope[first] += surprise;
      slope[second] -= surprise;
      bend(first, first) += weight;
      bend(second, second) += weight;
      bend(first, second) = bend(second, first) = -weight;
    }
    for (const int player : held_) {
      bend.row(player).setZero();
      bend.col(player).setZero();
      bend(player, player) = 1;
      slope[player] = 0;
    }
    return bend;
  }

  double pull_;
  VectorXd logits_;
  std::vector<Result> results_;
  std::vector<int> held_;
};

/// How far the player's rating can go in that direction before the best fit gets too unlikely.
double endOfInterval(Fit fit, double top, int player, double direction) {
  const double best = fit.logit(player);
  const auto plausible = [&](double distance) {
    fit.hold(player, best + direction * distance);
    return 2 * (top - fit.climb()) < kDeviance95;
  };
  double near = 0;
  double far = 0.25;
  while (plausible(far)) near = std::exchange(far, 2 * far);
  while ((far - near) * kEloPerLogit > 0.25) {
    const double middle = (near + far) / 2;
    (plausible(middle) ? near : far) = middle;
  }
  return kEloPerLogit * (best + direction * (near + far) / 2);
}

/// Those whom `start` has beaten, those whom they have beaten, and so on; or the other way round.
std::vector<bool> chainFrom(const Scores& scores, int players, int start, bool byWins) {
  std::vector<bool> reached(players);
  reached[start] = true;
  for (int round = 0; round < players; ++round) {
    for (const auto& [pair, score] : scores) {
      const Score seen = byWins ? score : reversed(score);
      if (reached[pair.first] && seen.wins() > 0) reached[pair.second] = true;
      if (reached[pair.second] && seen.wins() < seen.games()) reached[pair.first] = true;
    }
  }
  return reached;
}

void addTo(Score& sum, const Score& more) {
  for (std::size_t wins = 0; wins < sum.pairs.size(); ++wins) sum.pairs[wins] += more.pairs[wins];
}

}  // namespace

void Crosstable::add(int first, int second, const Score& score) {
  addTo(scores_[std::minmax(first, second)], first < second ? score : reversed(score));
}

Score Crosstable::total(int player) const {
  Score sum;
  for (const auto& [pair, score] : scores_) {
    if (pair.first == player) addTo(sum, score);
    if (pair.second == player) addTo(sum, reversed(score));
  }
  return sum;
}

int Crosstable::mostTellingOpponent(int player) const {
  Fit fit(scores_, players_, kPairingPull);
  fit.climb();
  // A game tells most where the difference is unknown, and yet either may win.
  VectorXd telling = fit.variancesAgainst(player);
  for (int other = 0; other < players_; ++other) {
    const double chance = winChance(fit.logit(player) - fit.logit(other));
    telling[other] *= chance * (1 - chance);
  }
  telling[player] = -1;
  return static_cast<int>(std::ranges::max_element(telling) - telling.begin());
}

std::vector<EloEstimate> Crosstable::ratings(int anchor) const {
  Fit fit(scores_, players_, kFaintPull);
  fit.hold(anchor, 0);
  const double top = fit.climb();
  const std::vector<bool> boundedAbove = chainFrom(scores_, players_, anchor, true);
  const std::vector<bool> boundedBelow = chainFrom(scores_, players_, anchor, false);

  std::vector<EloEstimate> ratings(players_);
  for (int player = 0; player < players_; ++player) {
    if (player == anchor) continue;
    auto& [elo, low, high] = ratings[player];
    if (boundedBelow[player]) low = endOfInterval(fit, top, player, -1);
    if (boundedAbove[player]) high = endOfInterval(fit, top, player, 1);
    if (low && high) elo = kEloPerLogit * fit.logit(player);
  }
  ratings[anchor] = {.elo = 0, .low = 0, .high = 0};
  return ratings;
}

}  // namespace btz
