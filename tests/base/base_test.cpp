#include <cmath>
#include <numeric>

#include "base/cgroup.h"
#include "base/clock.h"
#include "base/random.h"
#include "base/softmax.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Cgroup, TheTightestLimitOnTheWayToTheProcessHolds) {
  const auto limitsIn = [](const std::string& tree) {
    const CgroupLimits limits = cgroupLimits(sourceFile("tests/data/cgroups/" + tree));
    return std::pair(limits.cores, limits.memoryBytes / (1 << 20));
  };
  EXPECT_THAT(limitsIn("v2_slurm"), testing::Pair(2.5, 4096));
  EXPECT_THAT(limitsIn("v1_container"), testing::Pair(2, 1024));
  EXPECT_THAT(limitsIn("none"), testing::Pair(HUGE_VAL, HUGE_VAL));
}

TEST(Softmax, AgreesWithTheLibrarysExponential) {
  Random random(1);
  for (std::size_t size = 1; size < 70; ++size) {
    std::vector<float> logits(size);
    for (float& logit : logits) logit = 100 + 6 * random.normal();
    std::vector<float> shares = logits;
    shares.resize(size + 3);
    softmax(shares, size);
    double sum = 0;
    for (const double logit : logits) sum += std::exp(logit);
    for (std::size_t i = 0; i < size; ++i)
      EXPECT_NEAR(shares[i], std::exp(double{logits[i]}) / sum, 1e-5);
  }
}

TEST(Softmax, LogarithmAgreesWithTheLibrarysAlsoNearOne) {
  for (const float x : {1e-20F, 0.003F, 0.7F, 0.71F, 0.9999999F, 1.0F, 1.41F, 2.0F, 8e6F})
    EXPECT_NEAR(logarithm(Floats{} + x)[3], std::log(x), 1e-5 * std::abs(std::log(x))) << x;
}

TEST(Softmax, SquashIsTanh) {
  for (const float x : {-1e9F, -4.0F, -0.3F, 0.0F, 1e-3F, 0.9F, 50.0F})
    EXPECT_NEAR(portableTanh(x), std::tanh(x), 1e-5);
}

TEST(Random, DistributionsHaveTheirKnownMoments) {
  Random random(1);
  const auto expectMoments = [](const std::function<double()>& draw, double mean, double variance) {
    constexpr int kDraws = 200'000;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double x = draw();
      sum += x;
      squares += (x - mean) * (x - mean);
    }
    EXPECT_NEAR(sum / kDraws, mean, 0.015);
    EXPECT_NEAR(squares / kDraws / variance, 1, 0.04);
  };
  expectMoments([&] { return random.below(6); }, 2.5, 35.0 / 12);
  expectMoments([&] { return random.normal(); }, 0, 1);
  expectMoments([&] { return random.gumbel(); }, std::numbers::egamma,
                std::pow(std::numbers::pi, 2) / 6);
  expectMoments([&] { return random.gamma(0.3F); }, 0.3, 0.3);
  expectMoments([&] { return random.gamma(2.5F); }, 2.5, 2.5);
}

TEST(Text, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(parseNumber("1e6"), 1e6);
  EXPECT_EQ(parseNumber("1_000_000"), 1e6);
  EXPECT_EQ(parseNumber("+.5"), 0.5);
  EXPECT_EQ(parseNumber("010"), 10);
  for (const char* text : {"", "0,003", ".nan", "inf", "1e999", "0x10", "1 2", "1e", "--1"}) {
    EXPECT_EQ(parseNumber(text), std::nullopt) << text;
  }
}

TEST(ThreadPool, RunsEveryThreadAndPassesOnAFailure) {
  ThreadPool pool(5);
  std::vector<int> runs(5);
  const auto failOnThreadThree = [&](int thread) {
    ++runs[thread];
    if (thread == 3) throw InputError("thread 3");
  };
  EXPECT_THAT([&] { pool.run(failOnThreadThree); }, isRefused("thread 3"));
  pool.run([&](int thread) { ++runs[thread]; });
  EXPECT_THAT(runs, testing::Each(2));
}

TEST(DeadlineWatch, NoticesAFlagWithinAFewHundredTurns) {
  std::atomic<bool> flag = false;
  DeadlineWatch watch({.flag = &flag});
  for (int turn = 0; turn < 10'000; ++turn) ASSERT_FALSE(watch.reached());
  flag = true;
  int turns = 0;
  while (turns < 1000 && !watch.reached()) ++turns;
  EXPECT_LE(turns, 256);
}

}  // namespace
}  // namespace btz
