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

/// What docs/evaluation.md says that the baseline sees, with no window, table or pruning.
int minimax(const Game& game, const Position& position, int depth, int ply) {
  constexpr int kWin = 30000;
  ActionList moves;
  if (const Outlook outlook = game.survey(position, moves); outlook.decided())
    return signOf(outlook.verdict) * (kWin - ply - outlook.plies);
  const bool threatened =
      ply > 0 && moves.size() <= 2 && moves.size() < game.legalActions(position).size();
  const bool quiesces = depth <= 0 && !threatened;
  int best = quiesces ? game.rules().evaluate(position) : -kWin;
  for (const Action move : moves) {
    if (quiesces && game.rules().urgency(position, move) == 0) continue;
    const int left = threatened ? std::max(depth, 0) : depth - 1;
    best = std::max(best, -minimax(game, game.after(position, move), left, ply + 1));
  }
  return best;
}

TEST(Baseline, AtDepthOneIsMinimaxWithCapturesAndForcedReplies) {
  for (const bool looksAhead : {true, false}) {
    const Game game = Game("breakthrough-5x6").withLookAhead(looksAhead);
    for (const Position& position : randomPositions(game, 10))
      EXPECT_EQ(baselineOn(game, position, 1).score, minimax(game, position, 1, 0))
          << toFen(game, position);
  }
}

TEST(Baseline, SeesPastItsDepthOnlyWithTheLookAhead) {
  const Game game("breakthrough-5x5");
  const Position position = parseFen(game, "4p/5/P4/5/4P w");
  EXPECT_EQ(baselineOn(game, position, 1).outlook.plies, 3);
  EXPECT_FALSE(baselineOn(game.withLookAhead(false), position, 1).outlook.decided());
  EXPECT_TRUE(baselineOn(game.withLookAhead(false), position, 3).outlook.won());
}

}  // namespace
}  // namespace btz
