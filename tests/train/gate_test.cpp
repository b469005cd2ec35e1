#include "train/gate.h"

#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "train/fallback.h"

namespace btz {
namespace {

/// The stages that judge a run's nets, on 6x6. `candidate` is what any model becomes.
struct Judges {
  Judges(const std::vector<std::string>& settings, int threads,
         const std::shared_ptr<const Net>& candidate = nullptr)
      : config(configWith(settings)),
        pool(threads),
        gate(config.gate, matches, [candidate](const Model&) { return candidate; }) {}

  Config config;
  ThreadPool pool;
  NetMatches matches{Game("breakthrough-6x6"), config.selfPlay, config.gate.nodes,
                     config.gate.openingPlies, config.seed,     pool};
  Gate gate;
  FallbackCheck fallback{config.gate.usesFallback(), matches};
};

GateMatch gateOf(std::vector<std::string> settings, float candidate, float best,
                 const Deadline& deadline = {}) {
  settings.emplace_back("gate.nodes=40");
  return Judges(settings, 3).gate.play(1, materialNet(candidate), materialNet(best), deadline);
}

TEST(Gate, SprtTurnsAwayASpoiledNetInFewGames) {
  const GateMatch decision = gateOf({}, -0.3F, 0.3F);
  EXPECT_FALSE(decision.accepted);
  EXPECT_FALSE(decision.cutShort);
  EXPECT_LT(decision.score.games(), 50);
}

TEST(Gate, SprtAdmitsABetterNetAndAnEqualOne) {
  EXPECT_TRUE(gateOf({}, 0.3F, -0.3F).accepted);
  int accepted = 0;
  int games = 0;
  for (int seed = 1; seed <= 10; ++seed) {
    const GateMatch equal = gateOf({fmt::format("seed={}", seed)}, 0.3F, 0.3F);
    accepted += equal.accepted ? 1 : 0;
    games += equal.score.games();
  }
  EXPECT_GE(accepted, 8);
  EXPECT_LT(games, 10 * 100);
}

TEST(Gate, FixedPlaysEveryGameAndWantsItsScore) {
  const auto wanting = [](double score) {
    return gateOf({"gate.mode=fixed", "gate.games=40", fmt::format("gate.score={}", score)}, 0.3F,
                  0.3F);
  };
  const Score score = wanting(0).score;
  EXPECT_EQ(score.games(), 40);
  EXPECT_TRUE(wanting(score.share()).accepted);
  EXPECT_FALSE(wanting(score.share() + 0.01).accepted);
  EXPECT_TRUE(gateOf({"gate.mode=fixed", "gate.games=40"}, 0.3F, -0.3F).accepted);
}

TEST(Gate, NoCandidatePassesWithoutPlaying) {
  for (const char* mode : {"gate.mode=sprt", "gate.mode=fixed"}) {
    const GateMatch decision = gateOf({mode, "gate.score=0"}, 0.3F, -0.3F, {.at = now()});
    EXPECT_TRUE(decision.cutShort);
    EXPECT_FALSE(decision.accepted);
  }
}

TEST(Gate, AMatchThatIsCutShortKeepsTheBestNet) {
  for (const char* mode : {"gate.mode=sprt", "gate.mode=fixed"}) {
    std::atomic<bool> timeIsUp = false;
    const auto stopping = valueNet([&, asked = 0](const Position& position) mutable {
      timeIsUp = ++asked > 2000;
      return std::tanh(0.3F *
                       static_cast<float>(count(position.sets[0]) - count(position.sets[1])));
    });
    const GateMatch match = Judges({mode, "gate.nodes=20", "gate.error_rate=0.001"}, 1)
                                .gate.play(1, stopping, materialNet(-0.3F), {.flag = &timeIsUp});
    EXPECT_GT(match.score.share(), 0.7);
    EXPECT_TRUE(match.cutShort);
    EXPECT_FALSE(match.accepted);
  }
}

/// Plays by material, but in that share of the positions takes a loss of it for a gain.
std::shared_ptr<const Net> confusedNet(double share) {
  return valueNet([share](const Position& position) {
    const bool confused = Random(position.hash()).uniform() < share;
    return std::tanh((confused ? -0.5F : 0.5F) *
                     static_cast<float>(count(position.sets[0]) - count(position.sets[1])));
  });
}

ContenderPointer confusedContender(double share) {
  return contenderOf({.game = Game("breakthrough-6x6")},
                     [&](const Model&) { return confusedNet(share); });
}

/// After the last generation of a run that has earned a match of 100 pairs. Its candidate plays as
/// the best net does, and passes the gate.
Incumbents afterJudging(const Incumbents& nets, const std::string& setting = "seed=1") {
  Judges judges({"gate.nodes=20", "selfplay.simulations=100", "gate.elo_margin=1000", setting}, 2,
                nets.best->net);
  const RunTotals totals{.positions = 200'000};
  const GenerationPlan plan{.totals = totals, .generation = 1};
  const ContenderPointer winner = judges.gate.judge(plan, nets.best->model, nets.best, true).winner;
  EXPECT_NE(winner, nets.best);
  return nets.after(winner, judges.fallback.check(plan, winner, nets.fallback, true).verdict);
}

TEST(Fallback, TakesOverFromABestNetThatHasDeclined) {
  const Incumbents declined{.best = confusedContender(0.5), .fallback = confusedContender(0)};
  EXPECT_EQ(afterJudging(declined).best, declined.fallback);
  EXPECT_EQ(afterJudging(declined, "gate.fallback=false").best->net, declined.best->net);
}

TEST(Fallback, IsReplacedOnlyByAStrongerNet) {
  for (const double confusion : {0.0, 0.5}) {
    const Incumbents before{.best = confusedContender(0), .fallback = confusedContender(confusion)};
    const Incumbents after = afterJudging(before);
    EXPECT_EQ(after.best->net, before.best->net);
    EXPECT_EQ(after.fallback, confusion > 0 ? after.best : before.fallback);
  }
}

TEST(Fallback, ItsMatchesTakeAboutAHundredthOfTheSearchInARunOfAnyLength) {
  const Judges judges({"selfplay.simulations=40", "gate.nodes=7"}, 1);
  for (const std::uint64_t positions : {300'000, 4'000'000, 200'000'000}) {
    RunTotals totals;
    double pairs = 0;
    for (; totals.positions < positions; totals.positions += 5000) {
      const int due = judges.fallback.pairsDue(totals, false);
      if (due > 0) totals.fallbackPositions = totals.positions;
      pairs += due;
    }
    pairs += judges.fallback.pairsDue(totals, true);
    EXPECT_NEAR(2 * 7 * 36 * pairs / (40.0 * static_cast<double>(positions)), 0.012, 0.003)
        << positions;
  }
}

TEST(Fallback, ALongSlowDeclineTakesItHardlyAnyLower) {
  Random random(1);
  double lost = 0;
  constexpr int kRuns = 100;
  for (int run = 0; run < kRuns; ++run) {
    double fallback = 0;
    // Two Elo between matches, and 200 in all.
    for (int net = 0; net > -200; net -= 2) {
      Score score;
      for (int pair = 0; pair < 100; ++pair) addRandomPair(score, net - fallback, 100, random);
      if (fallbackVerdict(score) == FallbackVerdict::Stronger) fallback = net;
    }
    lost -= fallback;
  }
  EXPECT_LT(lost / kRuns, 3);
}

}  // namespace
}  // namespace btz
