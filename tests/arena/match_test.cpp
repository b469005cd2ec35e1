#include "arena/match.h"

#include <set>
#include <thread>

#include "arena/external_player.h"
#include "arena/openings.h"
#include "arena/players/players.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

MatchResult matchOf(const Game& game, const Contestant& first, const Contestant& second, int pairs,
                    int threads = 2, int slots = 1) {
  ThreadPool pool(threads);
  return playMatch(
      game, first, second,
      {.openings = RandomOpenings(game, {}, Random(1)), .pairs = pairs, .slots = slots}, pool);
}

Contestant searching(const Game& game, std::shared_ptr<const Net> net, std::uint64_t nodes) {
  return {.player = netPlayer(game, std::move(net), {}, 4096), .limits = {.nodes = nodes}};
}

TEST(Match, APlayerSplitsEveryPairWithItself) {
  const Game game("breakthrough-6x6");
  const Contestant player = searching(game, materialNet(0.3F), 20);
  EXPECT_THAT(matchOf(game, player, player, 20).score.pairs, testing::ElementsAre(0, 0, 20, 0, 0));
}

TEST(Match, GivesTheSameScoreOnAnyNumberOfThreadsAndTables) {
  const Game game("breakthrough-6x6");
  const Contestant first = searching(game, materialNet(0.3F), 12);
  const Contestant second = searching(game, rolloutNet(game), 30);
  const Score alone = matchOf(game, first, second, 30, 1).score;
  EXPECT_THAT(alone.pairResults(), testing::Each(testing::Gt(0)));
  EXPECT_EQ(matchOf(game, first, second, 30, 5, 7).score.pairs, alone.pairs);
  EXPECT_EQ(matchOf(game, first, second, 30, 2, 100).score.pairs, alone.pairs);
}

TEST(Match, ThatEndsEarlyMakesOnlyTheOpeningsThatItBegins) {
  const Game game("breakthrough-5x5");
  const Contestant random{.player = randomPlayer(game), .limits = {}};
  ThreadPool pool(1);
  int made = 0;
  const auto counted = [&] {
    ++made;
    return Line(game.start());
  };
  const auto enough = [](const Score& score) { return score.games() == 14; };
  playMatch(game, random, random, {.openings = counted, .pairs = 500'000, .enough = enough}, pool);
  EXPECT_EQ(made, 7);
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

/// A UGI engine in the shell.
Contestant scripted(const Game& game, const std::string& onGo,
                    const Limits& limits = {.nodes = 1}) {
  const std::string script =
      "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) " +
      onGo + ";; esac; done";
  return {.player = externalPlayer(game, script), .limits = limits};
}

std::string causeOf(const std::optional<Forfeit>& forfeit) { return forfeit ? forfeit->cause : ""; }

std::vector<MatchGame> gamesOf(const Game& game, const Contestant& first, const Contestant& second,
                               int pairs, MatchResult& result) {
  std::vector<MatchGame> games;
  ThreadPool pool(2);
  result = playMatch(game, first, second,
                     {.openings = RandomOpenings(game, {}, Random(1)),
                      .pairs = pairs,
                      .onGame = [&](const MatchGame& played) { games.push_back(played); }},
                     pool);
  return games;
}

TEST(Match, AnExternalEngineForfeitsByDyingCheatingHangingOrOversteppingItsClock) {
  const Game game("breakthrough-5x5");
  const Contestant random{.player = randomPlayer(game), .limits = {}};
  const Contestant slow{.player =
                            [&](int slots) {
                              const auto dawdler = valueNet([](const Position& /*position*/) {
                                std::this_thread::sleep_for(std::chrono::milliseconds(3));
                                return 0.0F;
                              });
                              return netPlayer(game, dawdler, {}, 64)(slots);
                            },
                        .limits = {},
                        .clock = GameClock{.seconds = 0.002}};
  for (const auto& [engine, pairs, cause] :
       {std::tuple(scripted(game, "exit"), 3, "it ended"),
        std::tuple(scripted(game, "echo bestmove a1a5"), 3, "not a legal move"),
        std::tuple(scripted(game, "sleep 600", {.seconds = 0.001}), 1, "stopped answering"),
        std::tuple(slow, 1, "time ran out")}) {
    MatchResult result;
    for (const MatchGame& played : gamesOf(game, engine, random, pairs, result))
      EXPECT_THAT(causeOf(played.forfeit), testing::HasSubstr(cause));
    EXPECT_EQ(result.score.wins(), 0);
    EXPECT_THAT(result.forfeits, testing::ElementsAre(2 * pairs, 0));
  }
  const Contestant silent{.player = externalPlayer(game, "true"), .limits = {}};
  EXPECT_THAT([&] { matchOf(game, silent, random, 3); }, isRefused("did not answer"));
}

TEST(Match, AnExternalEngineIsToldBothClocksByColour) {
  const Game game("breakthrough-5x5");
  // Its answer is an illegal move, which the forfeit quotes.
  Contestant echo = scripted(game, "echo bestmove $(echo $rest | tr ' ' _)", {});
  echo.clock = {.seconds = 70, .increment = 0.5};
  const Contestant other{
      .player = randomPlayer(game), .limits = {}, .clock = GameClock{.seconds = 900}};
  MatchResult result;
  const std::vector<MatchGame> games = gamesOf(game, echo, other, 1, result);
  EXPECT_THAT(causeOf(games[0].forfeit),
              testing::HasSubstr("p1time_70000_p2time_900000_p1inc_500_p2inc_0"));
  EXPECT_THAT(causeOf(games[1].forfeit), testing::HasSubstr("_p2time_70000_p1inc_0_p2inc_500"));
}

/// The first position that an engine with that greeting is sent, at the start of a game.
std::string positionSent(const Game& game, const std::string& greeting, OptionList options = {}) {
  // Its answer is an illegal move, which the forfeit quotes.
  const std::string script = "while read word rest; do case $word in ugi) printf '" + greeting +
                             "\\n';; isready) echo readyok;; position) echo bestmove $(echo $rest "
                             "| tr ' ' _);; esac; done";
  const auto player = externalPlayer(game, script, std::move(options))(1);
  const Line line(game.start());
  MoveRequest request{.slot = 0, .line = &line};
  player->think({&request, 1}, {.nodes = 1}, {});
  return causeOf(request.result.forfeit);
}

TEST(Match, AnExternalEngineGetsStartposOnlyIfItMustKnowTheGame) {
  using testing::HasSubstr;
  const Game small("breakthrough-5x5");
  const std::string variants = "option name UCI_Variant type combo var breakthrough-5x5 var b5\\n";
  EXPECT_THAT(positionSent(Game("breakthrough"), "ugiok"), HasSubstr("startpos"));
  EXPECT_THAT(positionSent(small, "ugiok"), HasSubstr("fen_ppppp/ppppp/5/PPPPP/PPPPP_w"));
  EXPECT_THAT(positionSent(small, "uciok"), HasSubstr("fen_ppppp/"));
  EXPECT_THAT(positionSent(Game("dualthru"), "ugiok"), HasSubstr("fen_"));
  EXPECT_THAT(positionSent(small, variants + "uciok"), HasSubstr("startpos"));
  EXPECT_THAT(positionSent(small, variants + "ugiok", {{"uci_variant", "b5"}}),
              HasSubstr("startpos"));
}

TEST(Match, AnEngineThatNeverEndsItsGreetingIsRefused) {
  const Game game("breakthrough-5x5");
  for (const char* command :
       {R"(awk 'BEGIN { for (;;) print "option name o" ++n " type check" }')", "cat /dev/zero"}) {
    EXPECT_THAT([&] { externalPlayer(game, command)(1); }, isRefused("did not answer"));
  }
}

TEST(Match, CountsEachPlayersMovesAndTheirTime) {
  const Game game("breakthrough-5x5");
  const auto dawdler = valueNet([](const Position& /*position*/) {
    sleepFor(0.002);
    return 0.0F;
  });
  const Contestant random{.player = randomPlayer(game), .limits = {}};
  MatchResult result;
  const Stopwatch watch;
  std::array<int, 2> moves{};
  for (const MatchGame& played : gamesOf(game, random, searching(game, dawdler, 2), 2, result)) {
    // The openings have four plies.
    for (std::size_t ply = 4; ply < played.line.actions().size(); ++ply) {
      ++moves[played.playerOf(ply % 2 == 0 ? Side::White : Side::Black)];
    }
  }
  EXPECT_EQ(result.times[0].moves, moves[0]);
  EXPECT_EQ(result.times[1].moves, moves[1]);
  EXPECT_GE(result.times[1].seconds, 4 * 0.002) << "it asks its net in each game";
  EXPECT_LE(result.times[0].seconds + result.times[1].seconds, 2 * watch.seconds());
}

TEST(Match, TellsOfEachGameInOrderAndCountsWinsByColour) {
  const Game game("breakthrough-6x6");
  const Contestant random{.player = randomPlayer(game), .limits = {}};
  MatchResult result;
  const std::vector<MatchGame> games = gamesOf(game, random, random, 25, result);
  ASSERT_EQ(games.size(), 50U);
  std::array<int, 2> winsAs{};
  for (int number = 0; const MatchGame& played : games) {
    EXPECT_EQ(played.number, number);
    EXPECT_EQ(played.result, game.result(played.line.position()));
    const int colour = number++ % 2;
    if (played.result == winFor(static_cast<Side>(colour))) ++winsAs[colour];
  }
  EXPECT_EQ(result.pointsAsWhite, winsAs[0]);
  EXPECT_EQ(result.score.wins(), winsAs[0] + winsAs[1]);
}

}  // namespace
}  // namespace btz
