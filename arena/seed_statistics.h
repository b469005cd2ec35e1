// Comparing settings by several runs of each, which differ in their seeds.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "arena/statistics.h"

namespace btz {

/// One player's lead over another in Elo, and the variance of that measurement.
struct Lead {
  double elo = 0;
  double variance = 0;
};

/// Finite even after a clean sweep.
Lead leadOf(const Score& score);

/// Each player's lead over player 0 by least squares, so a lopsided match counts for little. The
/// matches, by their first and second player, must link all.
std::vector<Lead> leadsOverFirst(const std::map<std::pair<int, int>, Lead>& matches, int players);

/// The 95% interval is from `mean - margin` to `mean + margin`.
struct MeanEstimate {
  double mean = 0;
  double margin = 0;

  [[nodiscard]] EloEstimate asElo() const {
    return {.elo = mean, .low = mean - margin, .high = mean + margin};
  }
};

/// Student's interval; of one number, it is that number. Numbers that agree better than
/// `leastVariance` are taken to do so by luck.
MeanEstimate meanOf(std::span<const double> numbers, double leastVariance = 0);

/// From one lead for each seed. With a single seed, the interval covers only the games' luck.
MeanEstimate meanLead(std::span<const Lead> bySeed);

}  // namespace btz
