#include "arena/statistics.h"

#include "base/random.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// Adds one simulated pair, on an opening that is worth up to `bias` Elo to one colour.
void addRandomPair(Score& score, double elo, double bias, Random& random) {
  const double edge = bias * random.uniform();
  int wins = 0;
  for (const double advantage : {elo + edge, elo - edge})
    wins += random.uniform() < expectedShare(advantage) ? 1 : 0;
  ++score.pairs[wins];
}

TEST(Statistics, EloFollowsTheLogisticCurve) {
  EXPECT_NEAR(estimateElo({{1, 3, 6}}).elo.value_or(0), 190.85, 0.01);
  EXPECT_EQ(describe({{25, 50, 25}}), "50.0% of 200 games, Elo +0 [-48, +48]");
}

TEST(Statistics, ACleanSweepGivesABound) {
  const EloEstimate sweep = estimateElo({{0, 0, 50}});
  EXPECT_FALSE(sweep.elo || sweep.high);
  EXPECT_THAT(sweep.low, testing::Optional(testing::AllOf(testing::Gt(400), testing::Lt(600))));
  EXPECT_THAT(describe({{50, 0, 0}}), testing::HasSubstr("Elo under -"));
  EXPECT_EQ(describe({}), "no games");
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

TEST(Statistics, SprtKeepsItsErrorRates) {
  const Sprt sprt(-100, 0, 0.05);
  Random random(1);
  for (const double elo : {-100.0, 0.0}) {
    int errors = 0;
    for (int match = 0; match < 4000; ++match) {
      Score score;
      while (!sprt.conclusive(score)) addRandomPair(score, elo, 0, random);
      errors += (sprt.evidence(score) > 0) != (elo == 0) ? 1 : 0;
    }
    EXPECT_THAT(errors / 4000.0, testing::AllOf(testing::Gt(0.02), testing::Lt(0.055))) << elo;
  }
}

}  // namespace
}  // namespace btz
