#include "alphabeta/baseline.h"

#include "core/notation.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

Baseline::Result baselineOn(const Game& game, const Position& position, int depth,
                            std::uint64_t nodes = UINT64_MAX) {
  return Baseline::create(game, 1 << 20)->search(position, depth, nodes, {});
}

TEST(Baseline, SearchesAsANewOneDoesHoweverOftenItWasCleared) {
  const Game game("breakthrough-6x6");
  const std::uint64_t whenNew = baselineOn(game, game.start(), 5).nodes;
  const auto baseline = Baseline::create(game, 1 << 20);
  baseline->search(game.start(), 5, UINT64_MAX, {});
  for (const int times : {1, 63, 64, 65}) {
    for (int time = 0; time < times; ++time) baseline->clear();
    EXPECT_EQ(baseline->search(game.start(), 5, UINT64_MAX, {}).nodes, whenNew) << times;
  }
}

TEST(Baseline, AgreesWithSolvedPositionsWhereItSeesTheEnd) {
  const Game game("breakthrough-5x5");
  int seen = 0;
  for (const SolvedPosition& solved : solvedPositions(game)) {
    const Baseline::Result result = baselineOn(game, solved.position, 30, 500'000);
    if (!result.outlook.decided()) continue;
    ++seen;
    EXPECT_EQ(result.outlook.won(), solved.won) << solved.fen;
    const std::string move =
        solved.won ? moveText(game, solved.position.mover, result.action) : "-";
    EXPECT_THAT(solved.winningMoves, testing::Contains(move)) << solved.fen;
  }
  EXPECT_GT(seen, 45);
}

TEST(Baseline, CountsTheTradesBeyondItsDepth) {
  // Taking on d5 wins nothing: c6 takes back.
  const Game game("breakthrough");
  const auto scoreOf = [&](const char* fen) {
    return baselineOn(game, parseFen(game, fen), 1).score;
  };
  EXPECT_LT(scoreOf("pppppppp/8/2p5/3p4/4P3/P7/8/PPPPPPPP w") + 50,
            scoreOf("pppppppp/8/p7/3p4/4P3/P7/8/PPPPPPPP w"));
}

TEST(Baseline, SeesAWinByBothMovesOfOneTurn) {
  const Game game("dualthru");
  const Position position = parseFen(game, "8/P6P/8/p6p/8/8/3P4/8 w 2 -");
  const Baseline::Result result = baselineOn(game, position, 3);
  EXPECT_EQ(result.outlook, Outlook::winIn(2));
  EXPECT_TRUE(forcesWin(game, game.after(position, result.action), Side::White, 1));
}

TEST(Baseline, AlwaysHasALegalMoveWithinItsNodes) {
  for (const Game& game : assortedGames()) {
    for (const Position& position : randomPositions(game, 1)) {
      for (const std::uint64_t nodes : {0, 300}) {
        const Baseline::Result result = baselineOn(game, position, Baseline::kMaxDepth, nodes);
        EXPECT_THAT(game.legalActions(position), testing::Contains(result.action));
        EXPECT_LE(result.nodes, nodes);
      }
    }
  }
}

TEST(Baseline, WithNoNodesItStillTakesAPawn) {
  const Game game("breakthrough");
  const Position position = parseFen(game, "pppppppp/8/8/3p4/4P3/8/8/PPPPPPPP w");
  EXPECT_EQ(moveText(game, Side::White, baselineOn(game, position, 5, 0).action), "e4d5");
}

TEST(Baseline, GetsDeepWhereEveryPawnCanCapture) {
  const Game game("breakthrough-11x6-3");
  EXPECT_EQ(baselineOn(game, game.start(), 4, 2'000'000).depth, 4);
}

TEST(Baseline, JudgesAPositionAndItsMirrorImageAlike) {
  for (const Game& game : builtInGames()) {
    const auto worth = [&](const Position& position) { return game.rules().evaluate(position); };
    for (const Position& position : randomPositions(game, 2)) {
      ASSERT_EQ(worth(position), worth(game.mirrored(position))) << toFen(game, position);
    }
  }
}

TEST(Baseline, EvaluatesAsPlayersAreTaught) {
  const Game game("breakthrough");
  const auto worth = [&](const std::string& whiteRanks) {
    return game.rules().evaluate(parseFen(game, "pppppppp/8/8/8/8/" + whiteRanks + " w"));
  };
  EXPECT_GT(worth("8/8/PPPPPPPP"), worth("8/1P6/P1PPPPPP")) << "keep the home row";
  EXPECT_GT(worth("8/8/1P4P1"), worth("8/8/P6P")) << "above all b and g";
  EXPECT_GT(worth("3PP3/8/8"), worth("P6P/8/8")) << "advance as a wall";
}

}  // namespace
}  // namespace btz
