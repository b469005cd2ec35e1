#include "apps/engine/ugi_engine.h"

#include <sstream>

#include "arena/players/players.h"
#include "base/text.h"
#include "mcts/search.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> engineSays(const std::string& commands, const char* name = "breakthrough",
                                    bool baseline = false) {
  const Game game(name);
  const auto makePlayer = [&](const EngineOptions& options) {
    if (options.hashMegabytes > 60000) throw std::bad_alloc();
    const std::size_t bytes = static_cast<std::size_t>(options.hashMegabytes) << 20;
    if (baseline) return baselinePlayer(game, 1 << 16)(1);
    return netPlayer(game, materialNet(0.3F), options.search, Search::capacityForBytes(game, bytes),
                     options.threads)(1);
  };
  std::istringstream input(commands);
  std::ostringstream output;
  UgiEngine(game, "test", makePlayer, output).run(input);
  std::vector<std::string> said;
  for (const std::string& line : split(trimmed(output.str()), '\n')) {
    // On a slow machine there are reports on the way, which the next one replaces.
    const bool replaces =
        line.starts_with("info depth") && line.find("multipv 2") == std::string::npos;
    while (replaces && !said.empty() && said.back().starts_with("info depth")) said.pop_back();
    said.push_back(line);
  }
  return said;
}

TEST(Ugi, IntroducesItselfInEitherProtocol) {
  for (const std::string protocol : {"ugi", "uci"}) {
    const auto said =
        engineSays(fmt::format("\xef\xbb\xbf{0}\r\n\n{0}newgame\n  isready", protocol));
    EXPECT_EQ(said.front(), "id name test");
    EXPECT_THAT(said,
                testing::IsSupersetOf({"option name Threads type spin default 1 min 1 max 64",
                                       "option name FirstPlayReduction type string default 0.26"}));
    EXPECT_THAT(std::vector(said.end() - 2, said.end()), ElementsAre(protocol + "ok", "readyok"));
  }
}

TEST(Ugi, SearchSettingsTakeEffect) {
  // With even priors and values, this much reduction keeps the search to one line.
  const auto depthWith = [](const std::string& reduction) {
    const auto said =
        engineSays("setoption name first play REDUCTION value " + reduction + "\ngo nodes 9");
    return words(said[0])[2];
  };
  EXPECT_EQ(depthWith("0"), "1");
  EXPECT_EQ(depthWith("2"), "8");
}

TEST(Ugi, SeveralThreadsStopAtExactlyTheNodesAskedFor) {
  EXPECT_THAT(engineSays("setoption name threads value 3\ngo nodes 5000"),
              ElementsAre(HasSubstr(" nodes 5000 "), StartsWith("bestmove")));
  EXPECT_THAT(engineSays("setoption name threads value 3\ngo infinite\nstop"),
              ElementsAre(StartsWith("info"), StartsWith("bestmove")));
}

TEST(Ugi, MultiPvGivesThatManyLinesBestFirst) {
  const auto said = engineSays(
      "setoption name multipv value 2\nposition startpos moves a2a3 b7b6 a3a4 b6b5\ngo nodes 900");
  EXPECT_THAT(said, ElementsAre(testing::ContainsRegex(" multipv 1 score cp [1-9].* pv a4b5 "),
                                HasSubstr(" multipv 2 "), "bestmove a4b5"));
}

TEST(Ugi, RefusesAnEndlessLineAndCarriesOn) {
  EXPECT_THAT(engineSays(std::string(3 << 20, 'a') + "\nisready"),
              ElementsAre(HasSubstr("over the limit"), "readyok"));
}

TEST(Ugi, ReadsUcisClock) {
  const auto seconds = [](const char* arguments) {
    return parseGo(words(arguments), Side::Black, 0).limits.seconds;
  };
  EXPECT_EQ(seconds("wtime 1 btime 900 winc 2 binc 30"), seconds("p2time 900 p2inc 30"));
  EXPECT_DOUBLE_EQ(seconds("btime 900 movestogo 2"), 0.3);
}

TEST(Ugi, CountsReusedVisitsAsNodes) {
  EXPECT_THAT(
      engineSays(
          "position startpos moves a2a3\ngo nodes 300\ngo nodes 100\nuginewgame\ngo nodes 100"),
      ElementsAre(HasSubstr(" nodes 300 "), testing::MatchesRegex("bestmove [a-h]7[a-h]6"),
                  HasSubstr(" nodes 300 "), StartsWith("bestmove"), HasSubstr(" nodes 100 "),
                  testing::MatchesRegex("bestmove [a-h]2[a-h]3")));
}

TEST(Ugi, RefereesByTheRulesNotByWhatIsDecided) {
  const std::string queries = "\nquery p1turn\nquery gameover\nquery result\n";
  const std::string won = "position fen 8/P7/8/8/8/8/7p/8 w";
  EXPECT_THAT(engineSays(won + queries),
              ElementsAre("response true", "response false", "response none"));
  EXPECT_THAT(engineSays(won + " moves a7a8" + queries + "go depth 1"),
              ElementsAre("response false", "response true", "response p1win",
                          StartsWith("info string"), "bestmove none"));
  EXPECT_THAT(engineSays("position startpos moves a2a3 a7a6\nquery p1turn", "dualthru"),
              ElementsAre("response false"));
}

TEST(Ugi, AnIllegalMoveLosesAndABadLineIsNamed) {
  EXPECT_THAT(
      engineSays(
          "position startpos moves a2a3 a7a5\nquery result\nposition startpos\nquery result"),
      ElementsAre(HasSubstr("\"a7a5\" is not a legal move"), "response p1win", "response none"));
  for (const char* line : {"position fen 8/8 w", "position", "fly", "ponderhit",
                           "setoption name hash value 0", "setoption name threads value 1.5",
                           "setoption name ponder value often", "setoption", "query"}) {
    EXPECT_THAT(engineSays(fmt::format("position startpos moves a2a3\n{}\nquery p1turn", line)),
                ElementsAre(StartsWith("info string"), "response false"))
        << line;
  }
}

TEST(Ugi, AnEndlessSearchAnswersMeanwhileAndEndsOnStopQuitOrEndOfInput) {
  for (const char* ending : {"stop\n", "quit\n", ""}) {
    EXPECT_THAT(engineSays(std::string("go infinite\nisready\n") + ending),
                ElementsAre("readyok", StartsWith("info"), StartsWith("bestmove")))
        << ending;
  }
}

TEST(Ugi, StopIsHeardBehindCommandsThatWaitForASearch) {
  const auto said = engineSays("go movetime 1e9\nuginewgame\ngo movetime 1e9\nstop\ngo nodes 50");
  EXPECT_THAT(
      said, ElementsAre(StartsWith("info depth"), StartsWith("bestmove"), StartsWith("info depth"),
                        StartsWith("bestmove"), HasSubstr(" nodes 50 "), StartsWith("bestmove")));
}

/// With a net, and with the baseline.
class UgiGo : public testing::TestWithParam<bool> {
 protected:
  static std::vector<std::string> says(const std::string& commands) {
    return engineSays(commands, "breakthrough", GetParam());
  }

  /// All but the "info" lines.
  static std::vector<std::string> answers(const std::string& commands) {
    std::vector<std::string> said = says(commands);
    std::erase_if(said, [](const std::string& line) { return line.starts_with("info"); });
    return said;
  }

  static auto isAMove() { return testing::MatchesRegex("bestmove [a-h]2[a-h]3"); }
};

TEST_P(UgiGo, EachEndsInOneMove) {
  for (const char* commands :
       {"go mate 1", "go mate 30\nstop", "go mate 0", "go depth 0", "go nodes -1", "go movetime 0",
        "go searchmoves", "go ponder\nponderhit", "go ponder\nstop", "go ponder\nquit", "go ponder",
        "go ponder wtime 50 btime 50\nponderhit\nponderhit\nstop", "go ponder depth 1\nponderhit",
        "go ponder infinite\nponderhit\nstop", "go ponder\nposition startpos\nucinewgame"}) {
    EXPECT_THAT(answers(commands), ElementsAre(isAMove())) << commands;
  }
}

TEST_P(UgiGo, AMalformedOneIsNamedAndNeedsNoStop) {
  for (const std::string& arguments : std::vector<std::string>{
           "nodes", "nodes many", "p2time 5", "fast", "fast nodes 5", "nodes 5 6",
           "searchmoves a2a3 a2a5 nodes 5", std::string(2 << 20, '7')}) {
    const GoCommand go = parseGo(words(arguments), Side::White, 0);
    EXPECT_FALSE(go.infinite);
    EXPECT_THAT(says("go " + arguments).front(), StartsWith("info string"));
    EXPECT_THAT(answers("go " + arguments), ElementsAre(isAMove()));
  }
  EXPECT_EQ(parseGo(words("fast nodes 5"), Side::White, 0).limits.nodes, 5U);
}

TEST_P(UgiGo, MateFindsTheWin) {
  // The first pawn onto the seventh rank is taken, and the second takes back.
  EXPECT_THAT(says("position fen 1pp5/8/P1P5/8/8/7p/8/6P1 w\ngo mate 3").front(),
              HasSubstr(" score mate 3 "));
}

TEST_P(UgiGo, SearchMovesHoldsForOneSearchEvenAgainstAWin) {
  EXPECT_THAT(answers("go nodes 200\ngo searchmoves h2h3 h2h3 nodes 200\ngo searchmoves a7a6"),
              ElementsAre(isAMove(), "bestmove h2h3", "bestmove none"));
  EXPECT_THAT(answers("position fen 7p/P7/8/8/8/8/4p3/3P3P w\n"
                      "go nodes 99 searchmoves h1h2 d1e2\ngo nodes 99"),
              ElementsAre("bestmove d1e2", StartsWith("bestmove a7")));
  // The loss that the first search proves is no loss with all moves.
  EXPECT_THAT(answers("position fen pppppppp/8/8/8/8/8/4p3/PPPP3P w\n"
                      "go nodes 99 searchmoves h1h2\ngo nodes 99"),
              ElementsAre("bestmove h1h2", "bestmove d1e2"));
}

TEST_P(UgiGo, APonderedMoveWaitsForTheHitAndNamesTheNextToPonderOn) {
  EXPECT_THAT(answers("setoption name Ponder value true\ngo ponder nodes 500\nisready\nponderhit"),
              ElementsAre("readyok", testing::MatchesRegex("bestmove .2.3 ponder .7.6")));
}

TEST_P(UgiGo, ARefusedPositionHasNoMoveUntilAGoodOneComes) {
  for (const std::string& position : std::vector<std::string>{
           "fen 8/8 w", "", "startpos moves a2a5", "startpos moves" + std::string(2 << 20, ' ')}) {
    EXPECT_THAT(answers("position " + position + "\ngo nodes 9\ngo\nposition startpos\ngo nodes 9"),
                ElementsAre("bestmove none", "bestmove none", isAMove()));
  }
}

TEST_P(UgiGo, MultiPvRanksDifferentMoves) {
  EXPECT_THAT(says("setoption name multipv value 2\n"
                   "position fen pppppppp/8/8/3p4/4P3/8/8/PPPPPPPP w\n"
                   "go nodes 2000 searchmoves a1a2 e4d5"),
              ElementsAre(testing::ContainsRegex(" multipv 1 .* pv e4d5"),
                          testing::ContainsRegex(" multipv 2 .* pv a1a2"), "bestmove e4d5"));
}

INSTANTIATE_TEST_SUITE_P(Players, UgiGo, testing::Bool(),
                         [](const auto& baseline) { return baseline.param ? "baseline" : "net"; });

TEST(Ugi, ASearchGoesOnWhenHashIsFull) {
  for (const int threads : {1, 3}) {
    EXPECT_THAT(engineSays(fmt::format("setoption name HASH value 1\n"
                                       "setoption name Threads value {}\ngo nodes 30000",
                                       threads)),
                ElementsAre(HasSubstr(" nodes 30000 "), StartsWith("bestmove")));
  }
}

TEST(Ugi, AHashThatDoesNotFitSpoilsNoLaterOption) {
  EXPECT_THAT(
      engineSays(
          "setoption name Hash value 65536\nsetoption name FirstPlayReduction value 2\ngo nodes 9"),
      ElementsAre(HasSubstr("no room for a Hash of 65536 MB"), StartsWith("info depth 8"),
                  StartsWith("bestmove")));
}

TEST(Ugi, ThinksOnAShortClockWithAnIncrement) {
  EXPECT_NEAR(parseGo(words("p1time 100 p1inc 100"), Side::White, 0.005).limits.seconds, 0.0475,
              1e-9);
}

TEST(Ugi, NeverPlansToUseUpItsClock) {
  for (const int increment : {0, 10}) {
    double left = 1000;
    for (int move = 0; move < 100; ++move) {
      const auto arguments =
          words(fmt::format("p1time 1 p2time {} p1inc 999 p2inc {}", left, increment));
      left -= 1000 * parseGo(arguments, Side::Black, 0.005).limits.seconds + 1;
      ASSERT_GT(left, 0);
      left += increment;
    }
    EXPECT_LT(left, 500) << "and it does use it";
  }
}

}  // namespace
}  // namespace btz
