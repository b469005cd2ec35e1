#include "arena/match.h"

#include <set>

#include "arena/openings.h"
#include "arena/players.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

MatchResult matchOf(const Game& game, const Contestant& first, const Contestant& second, int pairs,
                    int threads = 2, int tables = 1) {
  ThreadTeam team(threads);
  return playMatch(
      game, first, second,
      {.openings = randomOpenings(game, pairs, 4, Random(1)), .pairs = pairs, .tables = tables},
      team);
}

Contestant searching(const Game& game, std::shared_ptr<const Net> net, std::uint64_t nodes) {
  return {.player = netPlayer(game, std::move(net), {}, 4096), .limits = {.nodes = nodes}};
}

TEST(Openings, AreDifferentAndUndecidedEvenWhereTheyMustBeLonger) {
  const Game game("breakthrough-5x5");
  std::set<std::uint64_t> positions;
  for (const Line& opening : randomOpenings(game, 300, 1, Random(1))) {
    EXPECT_FALSE(game.outlook(opening.position()).decided());
    positions.insert(opening.position().hash());
  }
  EXPECT_EQ(positions.size(), 300U);
  EXPECT_THAT(randomOpenings(Game("breakthrough-2x4"), 300, 4, Random(1)).size(),
              testing::AllOf(testing::Ge(1U), testing::Lt(300U)));
}

TEST(Match, APlayerSplitsEveryPairWithItself) {
  const Game game("breakthrough-6x6");
  const Contestant player = searching(game, materialNet(0.3F), 20);
  EXPECT_THAT(matchOf(game, player, player, 20).score.pairs, testing::ElementsAre(0, 20, 0));
}

TEST(Match, GivesTheSameScoreOnAnyNumberOfThreadsAndTables) {
  const Game game("breakthrough-6x6");
  const Contestant first = searching(game, materialNet(0.3F), 12);
  const Contestant second = searching(game, rolloutNet(game), 30);
  const Score alone = matchOf(game, first, second, 30, 1).score;
  EXPECT_THAT(alone.pairs, testing::Each(testing::Gt(0)));
  EXPECT_EQ(matchOf(game, first, second, 30, 5, 7).score.pairs, alone.pairs);
  EXPECT_EQ(matchOf(game, first, second, 30, 2, 100).score.pairs, alone.pairs);
}

TEST(Match, RanksTheBaselineOverRolloutsOverRandom) {
  for (const Game& game : {Game("breakthrough"), Game("dualthru")}) {
    const Contestant baseline{.player = baselinePlayer(game, 1 << 16), .limits = {.depth = 4}};
    const Contestant rollouts = searching(game, rolloutNet(game), 200);
    const Contestant random{.player = randomPlayer(game), .limits = {}};
    EXPECT_GT(matchOf(game, baseline, rollouts, 10).score.share(), 0.8) << game.name();
    EXPECT_LT(matchOf(game, random, rollouts, 10).score.share(), 0.2) << game.name();
  }
}

TEST(Match, AnOutsideEngineForfeitsByDyingOrCheating) {
  const Game game("breakthrough-5x5");
  const auto engine = [&](const std::string& onGo) {
    const std::string script =
        "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) " +
        onGo + ";; esac; done";
    return Contestant{.player = outsidePlayer(game, script), .limits = {.nodes = 1}};
  };
  const Contestant random{.player = randomPlayer(game), .limits = {}};
  for (const auto& [onGo, cause] : {std::pair("exit", "ended or stopped"),
                                    std::pair("echo bestmove a1a5", "not a legal move")}) {
    const MatchResult result = matchOf(game, engine(onGo), random, 3);
    EXPECT_EQ(result.score.wins(), 0);
    EXPECT_THAT(result.forfeits,
                testing::AllOf(testing::SizeIs(6), testing::Each(testing::HasSubstr(cause))));
  }
  const Contestant silent{.player = outsidePlayer(game, "true"), .limits = {}};
  EXPECT_THAT([&] { matchOf(game, silent, random, 3); }, isRefused("did not answer"));
}

}  // namespace
}  // namespace btz
