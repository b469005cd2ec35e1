#include "train/gate.h"

#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

GateMatch gateOf(std::vector<std::string> settings, float candidate, float best,
                 const Deadline& deadline = {}) {
  settings.insert(settings.end(), {"game=breakthrough-6x6", "gate.nodes=40"});
  ThreadPool pool(3);
  const Config config = configWith(settings);
  return Gate(Game(config.game), config.gate, config.selfPlay, config.seed, {}, pool)
      .play(1, materialNet(candidate), materialNet(best), deadline);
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
    ThreadPool pool(1);
    const Config config =
        configWith({mode, "game=breakthrough-6x6", "gate.nodes=20", "gate.error_rate=0.001"});
    const GateMatch match = Gate(Game(config.game), config.gate, config.selfPlay, 1, {}, pool)
                                .play(1, stopping, materialNet(-0.3F), {.flag = &timeIsUp});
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

/// The gate's last decision, in a run that has paid for an anchor match of 100 pairs.
GateDecision judge(const std::shared_ptr<const Net>& candidate, const Incumbents& incumbents,
                   std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {"game=breakthrough-6x6", "gate.nodes=20",
                                   "selfplay.simulations=100", "gate.elo_margin=1000"});
  const Config config = configWith(settings);
  const Game game(config.game);
  const RunTotals totals{.positions = 200'000};
  ThreadPool pool(2);
  Gate gate(
      game, config.gate, config.selfPlay, config.seed, [&](const Model&) { return candidate; },
      pool);
  return gate.judge({.totals = totals, .generation = 1}, Model{.game = game}, incumbents, true);
}

TEST(Gate, ABestNetThatHasDeclinedGivesWayToTheAnchor) {
  const Incumbents declined{.best = confusedNet(0.5), .anchor = confusedNet(0)};
  const GateDecision decision = judge(confusedNet(0.5), declined);
  EXPECT_TRUE(decision.match.value_or(GateMatch{}).accepted);
  EXPECT_FALSE(decision.accepted);
  EXPECT_TRUE(decision.restoresAnchor);
  EXPECT_TRUE(judge(confusedNet(0.5), declined, {"gate.anchor=false"}).accepted);
}

TEST(Gate, OnlyAStrongerNetBecomesTheAnchor) {
  const auto verdictOf = [](double candidate, double anchor) {
    const GateDecision decision = judge(
        confusedNet(candidate), {.best = confusedNet(candidate), .anchor = confusedNet(anchor)});
    EXPECT_TRUE(decision.accepted);
    return decision.anchor.value_or(AnchorMatch{.verdict = AnchorVerdict::Weaker}).verdict;
  };
  EXPECT_EQ(verdictOf(0, 0.5), AnchorVerdict::Stronger);
  EXPECT_EQ(verdictOf(0, 0), AnchorVerdict::Unclear);
}

TEST(Anchor, ItsMatchesTakeAboutAHundredthOfTheSearchInARunOfAnyLength) {
  const AnchorSchedule schedule(40, 256);
  for (const std::uint64_t positions : {300'000, 4'000'000, 200'000'000}) {
    RunTotals totals;
    double pairs = 0;
    for (; totals.positions < positions; totals.positions += 5000) {
      const int due = schedule.pairsDue(totals, false);
      if (due > 0) totals.anchorPositions = totals.positions;
      pairs += due;
    }
    pairs += schedule.pairsDue(totals, true);
    EXPECT_NEAR(2 * 256 * pairs / (40.0 * static_cast<double>(positions)), 0.012, 0.003)
        << positions;
  }
}

TEST(Anchor, ALongSlowDeclineTakesItHardlyAnyLower) {
  Random random(1);
  double lost = 0;
  constexpr int kRuns = 100;
  for (int run = 0; run < kRuns; ++run) {
    double anchor = 0;
    // Two Elo between matches, and 200 in all.
    for (int net = 0; net > -200; net -= 2) {
      Score score;
      for (int pair = 0; pair < 100; ++pair) addRandomPair(score, net - anchor, 100, random);
      if (anchorVerdict(score) == AnchorVerdict::Stronger) anchor = net;
    }
    lost -= anchor;
  }
  EXPECT_LT(lost / kRuns, 3);
}

}  // namespace
}  // namespace btz
