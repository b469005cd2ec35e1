#include "apps/report/chart.h"
#include "apps/report/findings.h"
#include "apps/report/history.h"
#include "apps/report/openings.h"
#include "core/notation.h"
#include "storage/upgrade.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Curves, ABandIsStudentsIntervalWhereverTheRunsHaveTheirPoints) {
  std::array<Curve, 2> curves;
  for (int x = 100; x <= 1000; ++x) curves[x % 2].push_back({1.0 * x, x + 10.0 * (x % 2)});
  const std::vector<Spread> band = combined(curves, false);
  ASSERT_GE(band.size(), 60U);
  for (const auto [x, middle, low, high] : band) {
    EXPECT_NEAR(low, x + 5 - 12.706 * 5, 1e-6);
    EXPECT_NEAR(middle, x + 5, 1e-6);
    EXPECT_NEAR(high, x + 5 + 12.706 * 5, 1e-6);
  }
}

Curve levelCurve(int first, int last, double height) {
  Curve curve;
  for (int x = first; x <= last; ++x) curve.push_back({1.0 * x, height});
  return curve;
}

TEST(CombinedCurves, AreOfAllRunsAndTheLongerOneGoesOnAlone) {
  for (const int longer : {105, 126, 300}) {
    const std::array curves{levelCurve(1, 100, 0), levelCurve(20, longer, 10)};
    const std::vector<Spread> mean = combined(curves, false);
    EXPECT_EQ(std::pair(mean.front().x, mean.back().x), std::pair(20.0, 100.0));
    for (const auto [x, middle, low, high] : mean) {
      EXPECT_EQ(middle, 5);
      EXPECT_NEAR(high - low, 12.706 * 10, 1e-6);
    }
    EXPECT_TRUE(pastTheMean(curves[0], mean, false).empty());
    EXPECT_EQ(std::ssize(pastTheMean(curves[1], mean, false)), longer == 105 ? 0 : longer - 99);
  }
}

TEST(CombinedCurves, HaveNoMeanUnlessAllRunsOverlap) {
  for (const Curve& other : {Curve(), levelCurve(11, 20, 1)}) {
    const std::array curves{levelCurve(1, 10, 0), other};
    EXPECT_TRUE(combined(curves, true).empty());
    EXPECT_EQ(pastTheMean(curves[0], {}, true).size(), 10U);
  }
}

/// Of 200 pairs, none of them split.
Score scoreOfPercent(int percent) { return {{200 - 2 * percent, 0, 0, 0, 2 * percent}}; }

TEST(Findings, SayWhenAGroupHasBecomeWeaker) {
  const auto verdict = [](std::initializer_list<int> percents) {
    std::vector<LateGain> gains;
    for (const int percent : percents) gains.push_back({.score = scoreOfPercent(percent)});
    return findingOf("it", gains).verdict;
  };
  EXPECT_EQ(verdict({30, 35}), "it has become weaker in 2 of them");
  EXPECT_EQ(verdict({30, 70}),
            "it has become weaker in 1 of them, and is still improving in 1 of them");
  EXPECT_EQ(verdict({45, 45, 44, 45, 44, 45}), "it has become weaker on average");
  EXPECT_EQ(verdict({48, 53}), "it shows no clear late gain");
}

TEST(Findings, SayWhenItIsTheSeedsThatLeaveAClearScoreInDoubt) {
  const auto evidence = [](int percent) {
    const EloEstimate wide{.elo = 100, .low = -300, .high = 500};
    return findingOf({{"a", "b"}, scoreOfPercent(percent), wide, 2}).evidence;
  };
  EXPECT_THAT(evidence(72), testing::HasSubstr("2 seeds are too few"));
  EXPECT_THAT(evidence(52), testing::Not(testing::HasSubstr("too few")));
}

/// Generation n ends at second n, and its value is n². Every fourth candidate is refused.
History historyOf(int generations) {
  History history("seconds");
  for (int n = 1; n <= generations; ++n) {
    history.add({{"seconds", n},
                 {"value", 1.0 * n * n},
                 {"gate/score", 0.5},
                 {"gate/accepted", n % 4 == 0 ? 0 : 1}});
  }
  return history;
}

TEST(History, OfALongRunIsSmallAndCountsEveryGenerationOnce) {
  const History history = historyOf(30'000);
  EXPECT_LT(history.means("value").size(), 1500U);
  Mean all;
  for (const Mean& mean : history.means("value")) all.add(mean);
  EXPECT_EQ(all.count, 30'000);
  EXPECT_NEAR(all.at.y, 30'001.0 * 60'001 / 6, 1);
  Mean refused;
  for (const Mean& mean : history.means("gate/refused")) refused.add(mean);
  EXPECT_NEAR(refused.at.y, 0.25, 1e-9);

  const auto stride = static_cast<double>(history.gateStride());
  EXPECT_GT(stride, 30);
  EXPECT_NEAR(history.gateScores(false).size(), 7500 / stride, 1);
  EXPECT_NEAR(history.gateScores(true).size(), 22'500 / stride, 1);
  EXPECT_GT(history.gateScores(true).back().x, 29'000);
}

TEST(History, ALongCurveKeepsItsShapeAndItsEnds) {
  const History history = historyOf(30'000);
  const std::span<const Mean> means = history.means("value");
  for (const bool logX : {false, true}) {
    const Curve curve = smoothed({means.begin(), means.end()}, logX);
    EXPECT_NEAR(curve.front().x, 3.5, 1e-6);
    EXPECT_NEAR(curve.back().x, 29'997.5, 1e-6);
    for (const auto [x, y] : curve) EXPECT_NEAR(y, x * x, 0.003 * 30'000 * 30'000);
  }
}

TEST(History, TimeBeforeTheFirstGenerationIsNoTrainingTimeInOldRunsAndNew) {
  // Two threads wait for 30 s, and then play for 2 s.
  const MetricsRow old{
      {"seconds", 32}, {"selfplay_seconds", 4}, {"waiting_seconds", 60}, {"positions", 100}};
  MetricsRow recorded = old;
  recorded["startup_seconds"] = 30;
  for (MetricsRow row : {old, recorded}) {
    MetricsUpgrade()(row);
    History history("seconds");
    history.add(row);
    EXPECT_DOUBLE_EQ(history.x(), 2);
    EXPECT_DOUBLE_EQ(history.total("waiting_seconds"), 0);
    EXPECT_DOUBLE_EQ(history.total("positions_per_second"), 50);
  }
}

TEST(Chart, DrawsOnePointOrAFlatLineAndKeepsLabelsAsText) {
  for (const bool logX : {false, true}) {
    for (const double y : {0.0, 7e9}) {
      const std::string svg =
          chartSvg({.xLabel = "x",
                    .yLabel = "y",
                    .logX = logX,
                    .series = {{"<b>\"", "#000", Series::Style::Solid, {{3, y, y, y}}}}});
      EXPECT_THAT(
          svg, testing::AllOf(testing::HasSubstr("&#60;b&#62;&#34;"), testing::HasSubstr("<circle"),
                              testing::Not(testing::ContainsRegex("nan|inf"))));
    }
  }
}

TEST(OpeningCounts, AreOfGamesFromTheStartAlone) {
  const Game game("breakthrough");
  SampleBlock block(game);
  for (const auto& [moves, skipped] :
       {std::pair("h2h3 h7h6 g2g3", 0), std::pair("a2a3 b7b6 b2b3", 0),
        std::pair("a2a3 b7b6 c2c3", 1), std::pair("a2a3 b7b6 d2d3", 0)}) {
    Position position = game.start();
    for (int ply = 0; const std::string& move : words(moves)) {
      if (ply++ >= skipped) block.add({.position = position, .value = Value(0), .policy = {}});
      position = game.after(position, parseMove(game, position, move));
    }
  }
  ReplayBuffer buffer({.capacity = 100, .window = 1});
  buffer.add(block);
  const OpeningCounts counts = countOpenings(game, buffer, 2);
  EXPECT_EQ(counts.games, 3);
  ASSERT_EQ(counts.openings.size(), 2U);
  EXPECT_EQ(lineText(game, game.start(), counts.openings[0].line.actions()), "a2a3 b7b6");
  EXPECT_EQ(counts.openings[0].games, 2);
}

}  // namespace
}  // namespace btz
