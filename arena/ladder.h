#pragma once

#include <functional>
#include <vector>

#include "arena/statistics.h"

namespace btz {

/// A match in which the opponent had `factor` times the player's time.
struct Rung {
  double factor;
  Score score;
};

/// The time factor at which the two players are even, and its 95% interval. A value that the rungs
/// cannot determine is missing.
struct EvenFactor {
  std::optional<double> factor;
  std::optional<double> low;
  std::optional<double> high;
};

/// True once a rung is plainly far from even, and more games are better spent on the next.
bool lopsided(const Score& score);

/// Starts at a factor of 1, and multiplies or divides it by 4 until the other player leads or it
/// reaches `least` or `most`. If the lead changed, it then plays between the last two rungs. It
/// stops early if `play` returns no games.
std::vector<Rung> climbLadder(double least, double most,
                              const std::function<Score(double factor)>& play);

/// Takes each doubling of time to be worth the same Elo.
EvenFactor evenFactor(const std::vector<Rung>& rungs);

}  // namespace btz
