#include <cmath>
#include <numbers>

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

TEST(Ratings, TwoPlayersGetTheEloOfTheirMatchAndOneDrawnGame) {
  const Score score{{10, 0, 80, 0, 160}};
  Crosstable table(2);
  table.add(1, 0, score);
  const EloEstimate fitted = table.ratings(0)[1];
  const EloEstimate direct = estimateElo(score);
  const double weight = gameWeight(score);
  EXPECT_NEAR(fitted.elo.value_or(0), 400 * std::log10((400 * weight + 0.5) / (100 * weight + 0.5)),
              0.01);
  EXPECT_NEAR(fitted.low.value_or(0), direct.low.value_or(9), 3);
  EXPECT_NEAR(fitted.high.value_or(0), direct.high.value_or(9), 3);
  EXPECT_EQ(table.total(0).wins(), 100);
}

TEST(Ratings, WhatNoChainOfWinsBoundsIsLeftOpen) {
  Crosstable table(5);
  table.add(1, 0, {{0, 0, 0, 0, 50}});
  table.add(2, 1, {{5, 0, 10, 0, 5}});
  table.add(3, 0, {{50, 0, 0, 0, 0}});
  const std::vector<EloEstimate> ratings = table.ratings(0);
  EXPECT_THAT(describe(ratings[1]), testing::MatchesRegex("over .[56][0-9][0-9]"));
  EXPECT_THAT(describe(ratings[2]), testing::StartsWith("over +"));
  EXPECT_THAT(describe(ratings[3]), testing::MatchesRegex("under -[56][0-9][0-9]"));
  EXPECT_EQ(describe(ratings[4]), "unknown");
}

/// What simulated tournaments say of players whose ratings are known.
struct Coverage {
  /// Shares of all intervals.
  double covered = 0;
  double bounded = 0;
  /// Of those with both bounds.
  double meanWidth = 0;
};

Coverage coverageOf(const std::vector<double>& truth, int gamesEach, int pairs, int tournaments) {
  Random random(1);
  const auto players = static_cast<int>(truth.size());
  Coverage sums;
  for (int tournament = 0; tournament < tournaments; ++tournament) {
    const Crosstable table = playTournament(players, gamesEach, [&](int first, int second) {
      return simulated(truth[first] - truth[second], pairs, random);
    });
    const std::vector<EloEstimate> ratings = table.ratings(0);
    for (int player = 1; player < players; ++player) {
      const auto& [elo, low, high] = ratings[player];
      EXPECT_GE(table.total(player).games(), gamesEach);
      if (low.value_or(-1e9) <= truth[player] && truth[player] <= high.value_or(1e9))
        ++sums.covered;
      if (!low || !high) continue;
      ++sums.bounded;
      sums.meanWidth += *high - *low;
    }
  }
  const int intervals = tournaments * (players - 1);
  return {.covered = sums.covered / intervals,
          .bounded = sums.bounded / intervals,
          .meanWidth = sums.meanWidth / sums.bounded};
}

TEST(Ratings, ATournamentsIntervalsCoverTheTruthOverAWideField) {
  const Coverage coverage = coverageOf({0, 900, -450, 300, 620, -150}, 200, 12, 200);
  EXPECT_GT(coverage.bounded, 0.99);
  EXPECT_NEAR(coverage.covered, 0.95, 0.03);
}

TEST(Ratings, TheyCoverItAmongManyEqualsWithFewGamesAndAreNoWiderThanNeeded) {
  const Coverage coverage = coverageOf(std::vector<double>(20), 20, 2, 50);
  EXPECT_NEAR(coverage.covered, 0.96, 0.03);
  // As if each of the two had played all its games against a player of known, equal strength.
  const double standardError = 400 / std::numbers::ln10 * std::sqrt(2 * 4.0 / 20);
  EXPECT_LT(coverage.meanWidth, 1.15 * 2 * 1.96 * standardError);
}

TEST(Ratings, TheyCoverItWhereMostOfAFewGamesAreForegone) {
  std::vector<double> rising(12);
  for (int player = 0; player < std::ssize(rising); ++player) rising[player] = 100 * player;
  std::vector<double> farBelowTheAnchor(8, -600);
  farBelowTheAnchor[0] = 0;
  EXPECT_GT(coverageOf(rising, 8, 1, 150).covered, 0.93);
  EXPECT_GT(coverageOf(farBelowTheAnchor, 20, 2, 300).covered, 0.93);
  EXPECT_GT(coverageOf({0, 250}, 10, 5, 1000).covered, 0.93);
}

TEST(Ratings, TheyCoverItInAFieldSoLargeThatPairingDoesNotFitEachMatch) {
  std::vector<double> rising(40);
  for (int player = 0; player < std::ssize(rising); ++player) rising[player] = 20 * player;
  const Coverage coverage = coverageOf(rising, 40, 3, 60);
  EXPECT_GT(coverage.bounded, 0.99);
  EXPECT_GT(coverage.covered, 0.92);
}

TEST(Ratings, APlayerThatLosesEveryGameDoesNotUseUpTheOthersGames) {
  const std::array truth{0.0, 0.0, 0.0, 0.0, 0.0, -3000.0};
  Random random(1);
  const Crosstable table = playTournament(truth.size(), 100, [&](int first, int second) {
    return simulated(truth[first] - truth[second], 5, random);
  });
  EXPECT_LE(table.total(5).games(), 130);
}

EvenFactor simulatedLadder(double truth, double eloPerDoubling, int games, Random& random) {
  return evenFactor(climbLadder(0.001, 1024, [&](double tried) {
    Score score;
    while (score.games() < games && !lopsided(score)) {
      addRandomPair(score, eloPerDoubling * std::log2(truth / tried), 0, random);
    }
    return score;
  }));
}

TEST(Ladder, FindsTheEvenFactorAboveAndBelowOne) {
  Random random(1);
  for (const double truth : {40.0, 0.3}) {
    int covered = 0;
    int near = 0;
    for (int ladder = 0; ladder < 100; ++ladder) {
      const auto [factor, low, high] = simulatedLadder(truth, 120, 40, random);
      covered += low.value_or(0) <= truth && truth <= high.value_or(1e9) ? 1 : 0;
      near += std::abs(std::log2(factor.value_or(1e9) / truth)) < 1 ? 1 : 0;
    }
    EXPECT_GE(covered, 90) << truth;
    EXPECT_GE(near, 90) << truth;
  }
}

TEST(Ladder, ItsIntervalHoldsWithAFewGamesARung) {
  Random random(1);
  for (const int games : {2, 6}) {
    int covered = 0;
    for (int ladder = 0; ladder < 300; ++ladder) {
      const double truth = std::exp2(10 * random.uniform() - 2);
      const auto [factor, low, high] =
          simulatedLadder(truth, 40 + 160 * random.uniform(), games, random);
      covered += low.value_or(0) <= truth && truth <= high.value_or(1e9) ? 1 : 0;
    }
    EXPECT_NEAR(covered / 300.0, 0.965, 0.03) << games;
  }
}

TEST(Ladder, ASweepToTheTopGivesABound) {
  const std::vector<Rung> rungs =
      climbLadder(1, 50, [](double /*factor*/) { return Score{{0, 0, 0, 0, 20}}; });
  ASSERT_EQ(rungs.size(), 4U);
  EXPECT_EQ(rungs.back().factor, 50);
  const EvenFactor even = evenFactor(rungs);
  EXPECT_FALSE(even.factor || even.high);
  EXPECT_GT(even.low.value_or(0), 50);
}

}  // namespace
}  // namespace btz
