#pragma once

#include <array>
#include <numbers>
#include <numeric>
#include <optional>
#include <string>

namespace btz {

inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;
/// The standard errors from the middle of a 95% interval to its end.
inline constexpr double kNormal95 = 1.959964;

/// The first player's results over pairs of games: one opening, played with both colours.
struct Score {
  /// How many pairs gave 0, 1/2, 1, 1 1/2 and 2 points.
  std::array<int, 5> pairs{};
  /// How many games were drawn.
  int draws = 0;

  [[nodiscard]] int games() const { return 2 * std::reduce(pairs.begin(), pairs.end()); }
  [[nodiscard]] double points() const {
    return 0.5 * pairs[1] + pairs[2] + 1.5 * pairs[3] + 2 * pairs[4];
  }
  [[nodiscard]] int wins() const { return static_cast<int>(points() - 0.5 * draws); }
  [[nodiscard]] int losses() const { return games() - wins() - draws; }
  /// From 0 to 1; a half before any game.
  [[nodiscard]] double share() const { return games() == 0 ? 0.5 : points() / games(); }
  /// How many pairs were lost, split and won.
  [[nodiscard]] std::array<int, 3> pairResults() const {
    return {pairs[0] + pairs[1], pairs[2], pairs[3] + pairs[4]};
  }

  /// The same games as the second player's score.
  [[nodiscard]] Score reversed() const {
    return {.pairs = {pairs[4], pairs[3], pairs[2], pairs[1], pairs[0]}, .draws = draws};
  }

  Score& operator+=(const Score& more) {
    for (std::size_t points = 0; points < pairs.size(); ++points)
      pairs[points] += more.pairs[points];
    draws += more.draws;
    return *this;
  }

  /// Each game by its half points: 0, 1 or 2.
  void addPair(int first, int second) {
    ++pairs[first + second];
    draws += first % 2 + second % 2;
  }
};

/// What one of these games is worth, in independent games. An opening that favours one colour makes
/// a pair split, and so steadier than two separate games, as draws do; one that suits a player
/// makes it less steady. `priorPairs` pairs as chance alone would give are added, so that a short
/// match in which every pair split does not claim certainty.
double gameWeight(const Score& score, double priorPairs = 16);

/// A share of the points, and its 95% interval.
struct ShareEstimate {
  int games = 0;
  double share = 0.5;
  double low = 0;
  double high = 1;
};

/// For games that are each worth `weight` independent ones.
ShareEstimate estimateShare(double points, int games, double weight = 1);
ShareEstimate estimateShare(const Score& score);

/// "93.0% [90.1, 95.1]".
std::string describe(const ShareEstimate& estimate);

/// A difference in strength and its 95% interval. After a clean sweep, only one bound exists.
struct EloEstimate {
  std::optional<double> elo;
  std::optional<double> low;
  std::optional<double> high;

  // True only if the whole interval lies on that side of zero.
  [[nodiscard]] bool isAboveZero() const { return low.value_or(0) > 0; }
  [[nodiscard]] bool isBelowZero() const { return high.value_or(0) < 0; }
};

EloEstimate estimateElo(const Score& score);

/// "+449 [+383, +516]", "over +470", or "unknown".
std::string describe(const EloEstimate& estimate);

/// "93.0% of 400 games, Elo +449 [+383, +516]"; with draws, "of 400 games (12 drawn)".
std::string describe(const Score& score);

double expectedShare(double elo);

/// Twice the log-likelihood by which the ends of a 95% interval fall short of the best fit.
inline constexpr double kDeviance95 = 3.841459;

/// The log-likelihood of that many wins and losses, where the odds of a win are e^logit.
double logLikelihood(double wins, double losses, double logit);

/// Wald's sequential test of "the player is `weakElo` strong" against "it is `strongElo` strong".
class Sprt {
 public:
  /// `errorRate` bounds the chance of either wrong answer.
  Sprt(double weakElo, double strongElo, double errorRate);

  /// The log-likelihood ratio: above zero, the games speak for "strong".
  [[nodiscard]] double llr(const Score& score) const;
  [[nodiscard]] bool conclusive(const Score& score) const;
  /// The ratio, either way, that is conclusive.
  [[nodiscard]] double bound() const { return bound_; }

 private:
  double perWin_;
  double perLoss_;
  double bound_;
};

}  // namespace btz
