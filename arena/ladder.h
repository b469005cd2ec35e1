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

/// The factor at which the two are even, and its 95% interval. What the rungs leave open is
/// missing.
struct EvenFactor {
  std::optional<double> factor;
  std::optional<double> low;
  std::optional<double> high;
};

/// True once a rung is plainly far from even, and more games are better spent on the next.
bool lopsided(const Score& score);

/// Moves by fours from a factor of 1 until the lead changes sides, or to `least` or `most`, and
/// then plays between the last two. No games at all from `play` end it.
std::vector<Rung> climbLadder(double least, double most,
                              const std::function<Score(double factor)>& play);

/// Takes each doubling of time to be worth the same Elo.
EvenFactor evenFactor(const std::vector<Rung>& rungs);

}  // namespace btz
