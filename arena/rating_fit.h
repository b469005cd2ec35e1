#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include "arena/ratings.h"

namespace btz {

double winChance(double logit);

/// Ratings in logits, and their maximum-likelihood fit. A player meets only a few others, so a step
/// of the fit takes time in proportion to the pairs that have met.
class RatingFit {
 public:
  /// All begin at 0, where a Gaussian prior of that precision has its middle.
  RatingFit(const Crosstable& table, double priorPrecision);

  [[nodiscard]] const Eigen::VectorXd& logits() const { return logits_; }
  void moveTo(const Eigen::VectorXd& logits) { logits_ = logits; }
  /// From now on, the fit leaves this player's rating as it is.
  void fix(int player) { free_[player] = 0; }

  /// Newton's method, until a step gains less than `tolerance`. Returns the log-likelihood.
  double maximise(double tolerance = 1e-7);

  /// Few games for many ratings make the fit spread them too far apart. Firth's remedy adds a drawn
  /// game for each rating, shared among the results by how much it rests on each.
  void reduceBias();

  /// The derivative of the log-likelihood by the player's rating.
  [[nodiscard]] double slope(int player) const;

  /// The covariance of the current ratings. Its time is cubic in the number of players.
  Eigen::MatrixXd covariance();

 private:
  struct Result {
    int first;
    int second;
    double wins;
    double losses;
  };

  [[nodiscard]] double objective(const Eigen::VectorXd& logits) const;
  /// Sets `gradient_` and `information_` for the ratings as they stand.
  void differentiate();

  double priorPrecision_;
  std::vector<Result> results_;
  Eigen::VectorXd logits_;
  /// 1 for each player, or 0 if it is fixed.
  Eigen::VectorXd free_;
  Eigen::VectorXd gradient_;
  /// The lower triangle of the Fisher information.
  Eigen::SparseMatrix<double> information_;
};

/// The variance of one player's lead over another.
inline double leadVariance(const Eigen::MatrixXd& covariance, int first, int second) {
  return covariance(first, first) + covariance(second, second) - 2 * covariance(first, second);
}

}  // namespace btz
