#include "arena/rating_fit.h"

#include <cmath>

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>

namespace btz {

using Eigen::MatrixXd, Eigen::VectorXd;

double winChance(double logit) { return 1 / (1 + std::exp(-logit)); }

RatingFit::RatingFit(const Crosstable& table, double priorPrecision)
    : priorPrecision_(priorPrecision),
      logits_(VectorXd::Zero(table.players())),
      free_(VectorXd::Ones(table.players())),
      information_(table.players(), table.players()) {
  information_.setIdentity();
  for (const auto& [pair, score] : table.scores()) {
    const double weight = gameWeight(score);
    results_.push_back({pair.first, pair.second, weight * score.points(),
                        weight * (score.games() - score.points())});
    information_.insert(pair.second, pair.first) = 0;
  }
  information_.makeCompressed();
}

double RatingFit::maximise(double tolerance) {
  // A step need not be exact, since the next one corrects it.
  constexpr double kStepTolerance = 1e-3;
  Eigen::ConjugateGradient<Eigen::SparseMatrix<double>> solver;
  solver.setTolerance(kStepTolerance);
  for (double value = objective(logits_);;) {
    differentiate();
    VectorXd step = solver.compute(information_).solve(gradient_);
    double reached = objective(logits_ + step);
    // Far from the maximum a full step can overshoot.
    while (reached < value && step.norm() > 1e-6) {
      step /= 2;
      reached = objective(logits_ + step);
    }
    logits_ += step;
    if (reached - value < tolerance) return reached;
    value = reached;
  }
}

void RatingFit::reduceBias() {
  constexpr int kRounds = 6;
  const std::vector<Result> played = results_;
  for (int round = 0; round < kRounds; ++round) {
    const MatrixXd spread = covariance();
    for (std::size_t index = 0; index < played.size(); ++index) {
      auto& [first, second, wins, losses] = results_[index];
      const double chance = winChance(logits_[first] - logits_[second]);
      const double leverage =
          (wins + losses) * chance * (1 - chance) * leadVariance(spread, first, second);
      wins = played[index].wins + leverage / 2;
      losses = played[index].losses + leverage / 2;
    }
    maximise();
  }
}

double RatingFit::slope(int player) const {
  double sum = -priorPrecision_ * logits_[player];
  for (const auto& [first, second, wins, losses] : results_) {
    if (first != player && second != player) continue;
    const double residual = wins - (wins + losses) * winChance(logits_[first] - logits_[second]);
    sum += first == player ? residual : -residual;
  }
  return sum;
}

MatrixXd RatingFit::covariance() {
  differentiate();
  return MatrixXd(information_).llt().solve(MatrixXd(free_.asDiagonal()));
}

double RatingFit::objective(const VectorXd& logits) const {
  double value = -priorPrecision_ * logits.squaredNorm() / 2;
  for (const auto& [first, second, wins, losses] : results_) {
    value += logLikelihood(wins, losses, logits[first] - logits[second]);
  }
  return value;
}

void RatingFit::differentiate() {
  gradient_ = -priorPrecision_ * logits_;
  VectorXd diagonal = VectorXd::Constant(logits_.size(), priorPrecision_);
  for (const auto& [first, second, wins, losses] : results_) {
    const double chance = winChance(logits_[first] - logits_[second]);
    const double residual = wins - (wins + losses) * chance;
    const double variance = (wins + losses) * chance * (1 - chance);
    gradient_[first] += residual;
    gradient_[second] -= residual;
    diagonal[first] += variance;
    diagonal[second] += variance;
    information_.coeffRef(second, first) = -variance * free_[first] * free_[second];
  }
  information_.diagonal() = diagonal;
  gradient_.array() *= free_.array();
}

}  // namespace btz
