#include "arena/ratings.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <Eigen/Cholesky>

namespace btz {
namespace {

using Eigen::MatrixXd, Eigen::VectorXd;
using Scores = std::map<std::pair<int, int>, Score>;

/// The precision of a Gaussian prior at 0: too weak to move a rating, but a clean sweep stays
/// finite.
constexpr double kWeakPrior = 1e-4;
/// While games are few, a stronger one keeps a lucky sweep from looking settled.
constexpr double kPairingPrior = 0.03;
/// Only so much of a difference as lies beyond this many standard errors keeps two players apart.
/// If luck did too, the lucky would meet only each other, and no game would correct their ratings.
constexpr double kErrorsToBeApart = 3;
constexpr int kBiasReductionRounds = 6;

double winChance(double logit) { return 1 / (1 + std::exp(-logit)); }

/// Ratings in logits, and their maximum-likelihood fit.
class Fit {
 public:
  Fit(const Scores& scores, int players, double priorPrecision)
      : priorPrecision_(priorPrecision), logits_(VectorXd::Zero(players)) {
    for (const auto& [pair, score] : scores) {
      const double weight = gameWeight(score);
      results_.push_back({pair.first, pair.second, weight * score.points(),
                          weight * (score.games() - score.points())});
    }
  }

  [[nodiscard]] double logit(int player) const { return logits_[player]; }

  /// Keeps the player's rating there from now on.
  void fix(int player, double logit) {
    if (std::ranges::count(fixed_, player) == 0) fixed_.push_back(player);
    logits_[player] = logit;
  }

  /// Newton's method. Returns the log-likelihood at the maximum.
  double maximise() {
    double value = objective(logits_);
    for (double gain = 1; gain > 1e-7;) {
      VectorXd gradient;
      const MatrixXd information = informationMatrix(gradient);
      VectorXd step = information.llt().solve(gradient);
      // Far from the maximum a full step can overshoot.
      while (objective(logits_ + step) < value && step.norm() > 1e-9) step /= 2;
      logits_ += step;
      gain = objective(logits_) - value;
      value += gain;
    }
    return value;
  }

  /// Few games for many ratings make the fit spread them too far apart. Firth's remedy adds a drawn
  /// game for each rating, shared among the results by how much it rests on each.
  void reduceBias() {
    const std::vector<Result> played = results_;
    for (int round = 0; round < kBiasReductionRounds; ++round) {
      const MatrixXd variances = leadVariances();
      for (std::size_t index = 0; index < played.size(); ++index) {
        auto& [first, second, wins, losses] = results_[index];
        const double chance = winChance(logits_[first] - logits_[second]);
        const double leverage = (wins + losses) * chance * (1 - chance) * variances(first, second);
        wins = played[index].wins + leverage / 2;
        losses = played[index].losses + leverage / 2;
      }
      maximise();
    }
  }

  /// Of each player's lead over each other.
  [[nodiscard]] MatrixXd leadVariances() const {
    VectorXd gradient;
    const Eigen::Index players = logits_.size();
    MatrixXd covariance =
        informationMatrix(gradient).llt().solve(MatrixXd::Identity(players, players));
    for (const int player : fixed_) covariance(player, player) = 0;
    const MatrixXd own = covariance.diagonal().replicate(1, players);
    return own + own.transpose() - 2 * covariance;
  }

 private:
  struct Result {
    int first;
    int second;
    double wins;
    double losses;
  };

  [[nodiscard]] double objective(const VectorXd& logits) const {
    double value = -priorPrecision_ * logits.squaredNorm() / 2;
    for (const auto& [first, second, wins, losses] : results_) {
      value += logLikelihood(wins, losses, logits[first] - logits[second]);
    }
    return value;
  }

  MatrixXd informationMatrix(VectorXd& gradient) const {
    gradient = -priorPrecision_ * logits_;
    MatrixXd information = priorPrecision_ * MatrixXd::Identity(logits_.size(), logits_.size());
    for (const auto& [first, second, wins, losses] : results_) {
      const double chance = winChance(logits_[first] - logits_[second]);
      const double residual = wins - (wins + losses) * chance;
      const double variance = (wins + losses) * chance * (1 - chance);
      gradient[first] += residual;
      gradient[second] -= residual;
      information(first, first) += variance;
      information(second, second) += variance;
      information(first, second) = information(second, first) = -variance;
    }
    for (const int player : fixed_) {
      information.row(player).setZero();
      information.col(player).setZero();
      information(player, player) = 1;
      gradient[player] = 0;
    }
    return information;
  }

  double priorPrecision_;
  VectorXd logits_;
  std::vector<Result> results_;
  std::vector<int> fixed_;
};

/// How far the player's rating can go in that direction before the best fit gets too unlikely.
double endOfInterval(Fit fit, double best, int player, double direction) {
  const double estimate = fit.logit(player);
  const auto plausible = [&](double distance) {
    fit.fix(player, estimate + direction * distance);
    return 2 * (best - fit.maximise()) < kDeviance95;
  };
  double near = 0;
  double far = 0.25;
  while (plausible(far)) near = std::exchange(far, 2 * far);
  while ((far - near) * kEloPerLogit > 0.25) {
    const double middle = (near + far) / 2;
    (plausible(middle) ? near : far) = middle;
  }
  return kEloPerLogit * (estimate + direction * (near + far) / 2);
}

/// Those against whom `start` has scored, those against whom they have, and so on; or the other way
/// round.
std::vector<bool> chainFrom(const Scores& scores, int players, int start, bool byWins) {
  std::vector<bool> reached(players);
  reached[start] = true;
  for (int round = 0; round < players; ++round) {
    for (const auto& [pair, score] : scores) {
      const Score seen = byWins ? score : score.reversed();
      if (reached[pair.first] && seen.points() > 0) reached[pair.second] = true;
      if (reached[pair.second] && seen.points() < seen.games()) reached[pair.first] = true;
    }
  }
  return reached;
}

Fit correctedFit(const Scores& scores, int players, int anchor) {
  Fit fit(scores, players, kWeakPrior);
  fit.fix(anchor, 0);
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

int Crosstable::mostInformativeOpponent(int player) const {
  Fit fit(scores_, players_, kPairingPrior);
  // As if all were equal. The fit's own errors are huge after a sweep, however many games it had.
  const VectorXd errors = fit.leadVariances().col(player).cwiseAbs().cwiseSqrt();
  fit.maximise();
  // A game is most informative where the difference is uncertain, and either may win.
  VectorXd gain = fit.leadVariances().col(player);
  for (int other = 0; other < players_; ++other) {
    const double gap = std::abs(fit.logit(player) - fit.logit(other));
    const double chance = winChance(std::max(0.0, gap - kErrorsToBeApart * errors[other]));
    gain[other] *= chance * (1 - chance);
  }
  gain[player] = -1;
  return static_cast<int>(std::ranges::max_element(gain) - gain.begin());
}

std::vector<EloEstimate> Crosstable::ratings(int anchor) const {
  Fit fit = correctedFit(scores_, players_, anchor);
  const double best = fit.maximise();
  const std::vector<bool> boundedAbove = chainFrom(scores_, players_, anchor, true);
  const std::vector<bool> boundedBelow = chainFrom(scores_, players_, anchor, false);

  std::vector<EloEstimate> ratings(players_);
  for (int player = 0; player < players_; ++player) {
    if (player == anchor) continue;
    auto& [elo, low, high] = ratings[player];
    if (boundedBelow[player]) low = endOfInterval(fit, best, player, -1);
    if (boundedAbove[player]) high = endOfInterval(fit, best, player, 1);
    if (low && high) elo = kEloPerLogit * fit.logit(player);
  }
  ratings[anchor] = {.elo = 0, .low = 0, .high = 0};
  return ratings;
}

std::vector<double> Crosstable::fittedLeads(int anchor) const {
  const Fit fit = correctedFit(scores_, players_, anchor);
  std::vector<double> leads(players_);
  for (int player = 0; player < players_; ++player)
    leads[player] = kEloPerLogit * fit.logit(player);
  return leads;
}

}  // namespace btz
