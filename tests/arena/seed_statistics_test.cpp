#include "arena/seed_statistics.h"

#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

using Matches = std::map<std::pair<int, int>, Lead>;

/// The rating of a variant that leads by 80 Elo, where runs differ by each variant's spread.
MeanEstimate simulated(int seeds, const std::vector<double>& spreads, Random& random) {
  constexpr std::array kTruth{0.0, 80.0, -40.0, 0.0};
  const auto players = static_cast<int>(spreads.size());
  std::vector<Lead> bySeed;
  for (int seed = 0; seed < seeds; ++seed) {
    std::vector<double> runs(players);
    for (int player = 0; player < players; ++player)
      runs[player] = kTruth[player] + spreads[player] * random.normal();
    Matches matches;
    for (int first = 0; first < players; ++first) {
      for (int second = first + 1; second < players; ++second) {
        Score score;
        while (score.games() < 100) addRandomPair(score, runs[first] - runs[second], 0, random);
        matches[{first, second}] = leadOf(score);
      }
    }
    bySeed.push_back(leadsOverFirst(matches, players)[1]);
  }
  return meanLead(bySeed);
}

TEST(SeedStatistics, IntervalsCoverTheTruthWithFewSeedsAlsoOfAnUnsteadyVariant) {
  constexpr int kTrials = 400;
  Random random(1);
  for (const int seeds : {2, 3, 5}) {
    for (const std::vector<double>& spreads : {std::vector{60.0, 60.0}, {10, 120, 10, 10}}) {
      double covered = 0;
      double mean = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        const MeanEstimate estimate = simulated(seeds, spreads, random);
        covered += std::abs(estimate.mean - 80) <= estimate.margin ? 1.0 / kTrials : 0;
        mean += estimate.mean / kTrials;
      }
      EXPECT_GE(covered, 0.925) << seeds << " seeds";
      if (seeds < 5) continue;
      EXPECT_LE(covered, 0.98);
      EXPECT_NEAR(mean, 80, 8);
    }
  }
}

TEST(SeedStatistics, TheMarginIsThatOfStudentsTable) {
  for (const auto& [count, t] : {std::pair(4, 3.182), std::pair(6, 2.571), std::pair(30, 2.045)}) {
    // Half are 1 and half are -1, so the standard error is 1 / sqrt(count - 1).
    std::vector numbers(count, 1.0);
    std::fill_n(numbers.begin(), count / 2, -1);
    EXPECT_NEAR(meanOf(numbers).margin * std::sqrt(count - 1), t, 0.005);
  }
}

TEST(SeedStatistics, TwoSeedsThatAgreeByLuckClaimNoMoreThanFiveThatDiffer) {
  const std::array<Lead, 5> leads{{{70, 120}, {70, 120}, {108, 120}, {35, 120}, {56, 120}}};
  EXPECT_GT(meanLead(std::span(leads).first(2)).margin, meanLead(leads).margin);
}

TEST(SeedStatistics, AHopelessVariantLeavesTheOthersRatingsAlone) {
  const Lead close = leadOf({.pairs = {205, 0, 230, 0, 65}});
  const Lead sweep = leadOf({.pairs = {0, 0, 0, 0, 500}});
  const Lead lead = leadsOverFirst({{{0, 1}, close}, {{0, 2}, sweep}, {{1, 2}, sweep}}, 3)[1];
  EXPECT_NEAR(lead.elo, 100, 1);
  EXPECT_NEAR(meanLead({&lead, 1}).margin, 22.4, 0.3);
}

}  // namespace
}  // namespace btz
