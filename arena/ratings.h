#pragma once

#include <map>
#include <vector>

#include "arena/statistics.h"

namespace btz {

/// Who has scored what against whom, and the ratings that explain it best (Bradley and Terry).
class Crosstable {
 public:
  explicit Crosstable(int players) : players_(players) {}

  [[nodiscard]] int players() const { return players_; }
  /// Each pair of players has the lower number first, and the score is that of the first.
  [[nodiscard]] const std::map<std::pair<int, int>, Score>& scores() const { return scores_; }

  /// `score` is that of `first`.
  void add(int first, int second, const Score& score);

  /// The score of one player against all others.
  [[nodiscard]] Score total(int player) const;

  /// Each player's lead over `anchor`, with Firth's correction and a profile-likelihood interval.
  /// It has a lower bound only if a chain of wins or draws leads from it to the anchor, and an
  /// upper one if one leads back.
  [[nodiscard]] std::vector<EloEstimate> ratings(int anchor) const;

  /// The same leads without intervals, and also where there is no bound: the correction then keeps
  /// them finite.
  [[nodiscard]] std::vector<double> fittedLeads(int anchor) const;

 private:
  int players_;
  std::map<std::pair<int, int>, Score> scores_;
};

}  // namespace btz
