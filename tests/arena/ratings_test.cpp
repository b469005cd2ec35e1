#include <cmath>

#include "arena/ladder.h"
#include "arena/tournament.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

Score simulated(double elo, int pairs, Random& random) {
  Score score;
  while (score.games() < 2 * pairs) addRandomPair(score, elo, 0, random);
  return score;
}

TEST(Ratings, TwoPlayersGetTheEloOfTheirMatch) {
  const Score score{{10, 80, 160}};
  Crosstable table(2);
  table.add(1, 0, score);
  const EloEstimate fitted = table.ratings(0)[1];
  const EloEstimate direct = estimateElo(score);
  EXPECT_NEAR(fitted.elo.value_or(0), direct.elo.value_or(9), 0.01);
  EXPECT_NEAR(fitted.low.value_or(0), direct.low.value_or(9), 2);
  EXPECT_NEAR(fitted.high.value_or(0), direct.high.value_or(9), 2);
  EXPECT_EQ(table.total(0).wins(), 100);
}

TEST(Ratings, WhatNoChainOfWinsBoundsIsLeftOpen) {
  Crosstable table(5);
  table.add(1, 0, {{0, 0, 50}});
  table.add(2, 1, {{5, 10, 5}});
  table.add(3, 0, {{50, 0, 0}});
  const std::vector<EloEstimate> ratings = table.ratings(0);
  EXPECT_THAT(describe(ratings[1]), testing::MatchesRegex("over .6[0-9][0-9]"));
  EXPECT_THAT(describe(ratings[2]), testing::StartsWith("over +"));
  EXPECT_THAT(describe(ratings[3]), testing::MatchesRegex("under -6[0-9][0-9]"));
  EXPECT_EQ(describe(ratings[4]), "unknown");
}

TEST(Ratings, ATournamentsIntervalsCoverTheTruthOverAWideField) {
  const std::array truth{0.0, 900.0, -450.0, 300.0, 620.0, -150.0};
  Random random(1);
  int covered = 0;
  int bounded = 0;
  for (int tournament = 0; tournament < 200; ++tournament) {
    const Crosstable table = playTournament(truth.size(), 200, [&](int first, int second) {
      return simulated(truth[first] - truth[second], 12, random);
    });
    const std::vector<EloEstimate> ratings = table.ratings(0);
    for (int player = 1; player < std::ssize(truth); ++player) {
      const auto& [elo, low, high] = ratings[player];
      EXPECT_GE(table.total(player).games(), 200);
      bounded += elo ? 1 : 0;
      covered += low.value_or(-1e9) <= truth[player] && truth[player] <= high.value_or(1e9) ? 1 : 0;
    }
  }
  EXPECT_GT(bounded, 990);
  EXPECT_NEAR(covered / 1000.0, 0.95, 0.03);
}

TEST(Ladder, FindsTheEvenFactorAboveAndBelowOne) {
  Random random(1);
  for (const double truth : {40.0, 0.3}) {
    int covered = 0;
    int near = 0;
    for (int ladder = 0; ladder < 100; ++ladder) {
      const auto [factor, low, high] = evenFactor(climbLadder(0.001, 1024, [&](double tried) {
        Score score;
        while (score.games() < 40 && !lopsided(score)) {
          addRandomPair(score, 120 * std::log2(truth / tried), 0, random);
        }
        return score;
      }));
      covered += low.value_or(0) <= truth && truth <= high.value_or(1e9) ? 1 : 0;
      near += std::abs(std::log2(factor.value_or(1e9) / truth)) < 1 ? 1 : 0;
    }
    EXPECT_GE(covered, 90) << truth;
    EXPECT_GE(near, 90) << truth;
  }
}

TEST(Ladder, ASweepToTheTopGivesABound) {
  const std::vector<Rung> rungs =
      climbLadder(1, 50, [](double /*factor*/) { return Score{{0, 0, 20}}; });
  ASSERT_EQ(rungs.size(), 4U);
  EXPECT_EQ(rungs.back().factor, 50);
  const EvenFactor even = evenFactor(rungs);
  EXPECT_FALSE(even.factor || even.high);
  EXPECT_GT(even.low.value_or(0), 50);
}

}  // namespace
}  // namespace btz
