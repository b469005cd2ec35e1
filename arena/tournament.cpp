#include "arena/tournament.h"

#include <algorithm>
#include <cmath>

#include "arena/rating_fit.h"
#include "base/random.h"

namespace btz {
namespace {

/// The precision of a prior that keeps a lucky sweep from looking settled while games are few.
constexpr double kPairingPrior = 0.03;
/// Only so much of a difference as lies beyond this many standard errors keeps two players apart.
/// If luck did too, the lucky would meet only each other, and no game would correct their ratings.
constexpr double kErrorsToBeApart = 3;
/// A match changes little in a large field, so between fits there is one match per this many
/// players.
constexpr int kPlayersPerMatchBetweenFits = 8;

/// Sherman and Morrison's update, for a measurement of one lead that has this precision.
void narrow(Eigen::MatrixXd& covariance, int first, int second, double precision) {
  const Eigen::VectorXd withLead = covariance.col(first) - covariance.col(second);
  const double share = precision / (1 + precision * leadVariance(covariance, first, second));
  for (Eigen::Index other = 0; other < withLead.size(); ++other)
    covariance.col(other) -= share * withLead[other] * withLead;
}

/// What the games so far say about who should meet whom.
class Pairing {
 public:
  explicit Pairing(const Crosstable& table)
      : table_(table), logits_(Eigen::VectorXd::Zero(table.players())) {
    fit();
  }

  /// Call this after each match has been added to the table.
  void takeIn(int first, int second, const Score& score) {
    if (++matchesSinceFit_ >= table_.players() / kPlayersPerMatchBetweenFits) {
      fit();
      return;
    }
    const double games = gameWeight(score) * score.games();
    const double chance = winChance(logits_[first] - logits_[second]);
    narrow(amongEquals_, first, second, games / 4);
    narrow(covariance_, first, second, games * chance * (1 - chance));
  }

  /// A game is most informative where the difference is uncertain, and either may win.
  int opponentOf(int player) {
    std::vector<double> gains(table_.players(), -1);
    for (int other = 0; other < table_.players(); ++other) {
      if (other == player) continue;
      const double error = std::sqrt(leadVariance(amongEquals_, player, other));
      const double gap = std::abs(logits_[player] - logits_[other]);
      const double chance = winChance(std::max(0.0, gap - kErrorsToBeApart * error));
      gains[other] = leadVariance(covariance_, player, other) * chance * (1 - chance);
      // Ties go by lot, since players are often listed in the order of their strength.
      gains[other] *= 1 + 1e-4 * lots_.uniform();
    }
    return static_cast<int>(std::ranges::max_element(gains) - gains.begin());
  }

 private:
  void fit() {
    RatingFit ratings(table_, kPairingPrior);
    amongEquals_ = ratings.covariance();
    ratings.moveTo(logits_);
    ratings.maximise();
    logits_ = ratings.logits();
    covariance_ = ratings.covariance();
    matchesSinceFit_ = 0;
  }

  const Crosstable& table_;
  Eigen::VectorXd logits_;
  Eigen::MatrixXd covariance_;
  /// The covariance if all players were equal. After a clean sweep `covariance_` is huge, however
  /// many games were played.
  Eigen::MatrixXd amongEquals_;
  int matchesSinceFit_ = 0;
  Random lots_{1};
};

}  // namespace

Crosstable playTournament(int players, int gamesEach, const PlayShortMatch& play) {
  Crosstable table(players);
  Pairing pairing(table);
  for (std::vector<int> games(players);;) {
    const auto idlest = static_cast<int>(std::ranges::min_element(games) - games.begin());
    if (games[idlest] >= gamesEach) return table;
    const int opponent = pairing.opponentOf(idlest);
    const Score score = play(idlest, opponent);
    if (score.games() == 0) return table;
    table.add(idlest, opponent, score);
    pairing.takeIn(idlest, opponent, score);
    games[idlest] += score.games();
    games[opponent] += score.games();
  }
}

}  // namespace btz
