#include "arena/statistics.h"

#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Statistics, EloFollowsTheLogisticCurve) {
  EXPECT_NEAR(estimateElo({{1, 0, 3, 0, 6}}).elo.value_or(0), 190.85, 0.01);
  EXPECT_EQ(describe(Score{{25, 0, 50, 0, 25}}), "50.0% of 200 games, Elo +0 [-49, +49]");
}

TEST(Statistics, ACleanSweepGivesABound) {
  const EloEstimate sweep = estimateElo({{0, 0, 0, 0, 50}});
  EXPECT_FALSE(sweep.elo || sweep.high);
  EXPECT_THAT(sweep.low, testing::Optional(testing::AllOf(testing::Gt(400), testing::Lt(600))));
  EXPECT_THAT(describe(Score{{50, 0, 0, 0, 0}}), testing::HasSubstr("Elo under -"));
  EXPECT_EQ(describe(Score{}), "no games");
}

TEST(Statistics, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  Random random(1);
  for (const auto& [elo, bias] :
       {std::pair(0.0, 0.0), std::pair(250.0, 0.0), std::pair(0.0, 800.0)}) {
    int covered = 0;
    for (int match = 0; match < 4000; ++match) {
      Score score;
      while (score.games() < 200) addRandomPair(score, elo, bias, random);
      const EloEstimate estimate = estimateElo(score);
      covered += estimate.low <= elo && elo <= estimate.high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 4000.0, 0.95, 0.02) << elo << ' ' << bias;
  }
}

TEST(Statistics, IntervalsOfOneColoursGamesCoverTheTruth) {
  Random random(1);
  for (const int games : {5, 20, 100}) {
    int covered = 0;
    for (int match = 0; match < 4000; ++match) {
      const double chance = random.uniform();
      int wins = 0;
      for (int game = 0; game < games; ++game) wins += random.uniform() < chance ? 1 : 0;
      const ShareEstimate estimate = estimateShare(wins, games);
      covered += estimate.low <= chance && chance <= estimate.high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 4000.0, 0.965, 0.02) << games;
  }
}

TEST(Statistics, IntervalsOfShortAndLopsidedMatchesHoldWithoutBeingMuchTooWide) {
  Random random(1);
  for (const int games : {2, 4, 10, 20, 40}) {
    for (const double most : {300, 800}) {
      int covered = 0;
      for (int match = 0; match < 5000; ++match) {
        const double elo = most * random.uniform();
        Score score;
        while (score.games() < games) addRandomPair(score, elo, 0, random);
        const auto [found, low, high] = estimateElo(score);
        covered += low.value_or(-1e9) <= elo && elo <= high.value_or(1e9) ? 1 : 0;
      }
      SCOPED_TRACE(fmt::format("{} games, up to Elo {}", games, most));
      EXPECT_GE(covered / 5000.0, 0.945);
      // The shortest matches have too few outcomes to come near 95% from above.
      EXPECT_LE(covered / 5000.0, games < 10 ? 0.995 : 0.98);
    }
  }
}

/// How often a test of -`gap` against 0 Elo is wrong, where `addPair` plays at either strength.
double errorRate(double gap, const std::function<void(Score&, double elo, Random&)>& addPair) {
  const Sprt sprt(-gap, 0, 0.05);
  Random random(1);
  std::array<int, 2> errors{};
  for (int match = 0; match < 8000; ++match) {
    const bool strong = match % 2 == 0;
    Score score;
    while (!sprt.conclusive(score)) addPair(score, strong ? 0 : -gap, random);
    errors[match % 2] += (sprt.llr(score) > 0) != strong ? 1 : 0;
  }
  return std::max(errors[0], errors[1]) / 4000.0;
}

TEST(Statistics, SprtKeepsItsErrorRatesHoweverAPairsGamesHangTogether) {
  const auto independent = [](Score& score, double elo, Random& random) {
    addRandomPair(score, elo, 0, random);
  };
  // Half of the openings are won by one colour, whoever has it; the rest make up for that.
  const auto oftenSplit = [](Score& score, double elo, Random& random) {
    const double share = 2 * expectedShare(elo) - 0.5;
    const auto game = [&] { return random.uniform() < share ? 1 : 0; };
    ++score.pairs[random.below(2) == 0 ? 2 : 2 * (game() + game())];
  };
  const auto neverSplit = [](Score& score, double elo, Random& random) {
    ++score.pairs[random.uniform() < expectedShare(elo) ? 4 : 0];
  };
  for (const double rate : {errorRate(100, independent), errorRate(30, independent),
                            errorRate(30, oftenSplit), errorRate(30, neverSplit)}) {
    EXPECT_THAT(rate, testing::AllOf(testing::Gt(0.02), testing::Lt(0.058)));
  }
}

/// Each game is drawn with that chance, and the rest give the share that `elo` stands for.
void addPairWithDraws(Score& score, double elo, double drawn, Random& random) {
  const auto halfPoints = [&] {
    const double luck = random.uniform();
    if (luck < drawn) return 1;
    return luck < expectedShare(elo) + drawn / 2 ? 2 : 0;
  };
  const int first = halfPoints();
  score.addPair(first, halfPoints());
}

TEST(Statistics, ADrawIsHalfAPoint) {
  Score score;
  score.addPair(2, 1);
  score.addPair(1, 1);
  score.addPair(0, 2);
  EXPECT_EQ(std::tuple(score.wins(), score.draws, score.losses()), std::tuple(2, 3, 1));
  EXPECT_THAT(score.pairResults(), testing::ElementsAre(0, 2, 1));
  EXPECT_THAT(describe(score), testing::StartsWith("58.3% of 6 games (3 drawn), Elo +58 ["));
}

TEST(Statistics, IntervalsHoldTheTruthAndNarrowAsMoreGamesAreDrawn) {
  Random random(1);
  double lastWidth = HUGE_VAL;
  for (const double drawn : {0.0, 0.5, 0.9}) {
    int held = 0;
    double width = 0;
    for (int match = 0; match < 1000; ++match) {
      Score score;
      while (score.games() < 200) addPairWithDraws(score, 20, drawn, random);
      const EloEstimate estimate = estimateElo(score);
      held += estimate.low < 20 && estimate.high > 20 ? 1 : 0;
      width += estimate.high.value_or(0) - estimate.low.value_or(0);
    }
    EXPECT_THAT(held, testing::AllOf(testing::Gt(930), testing::Lt(985))) << drawn;
    EXPECT_LT(width, 0.8 * lastWidth);
    lastWidth = width;
  }
}

TEST(Statistics, SprtKeepsItsErrorRatesWithDraws) {
  const double rate = errorRate(30, [](Score& score, double elo, Random& random) {
    addPairWithDraws(score, elo, 0.7, random);
  });
  EXPECT_THAT(rate, testing::AllOf(testing::Gt(0.01), testing::Lt(0.058)));
}

}  // namespace
}  // namespace btz
