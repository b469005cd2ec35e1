#include <set>

#include "alphabeta/baseline.h"
#include "arena/solved_test_set.h"
#include "solver/combined_solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "tests/support/tic_tac_toe.h"

namespace btz {
namespace {

TEST(SolverWithDraws, FindsTheResultAndAllMovesThatKeepIt) {
  const Game game = unregistered<TicTacToe>();
  Minimax truth(game);
  ASSERT_EQ(truth.verdict(game.start()), Verdict::Draw);
  ASSERT_EQ(truth.size(), 5478U) << "the known number of positions";
  CombinedSolver solver(game, {.tableBytes = 1 << 20, .threads = 2});
  for (const Position& position : truth.positions(40)) {
    SCOPED_TRACE(toFen(game, position));
    const Verdict verdict = truth.verdict(position);
    const CombinedSolver::MainLine line = solver.mainLine(position, {});
    ASSERT_EQ(line.verdict, verdict);
    Position end = position;
    for (const Action action : line.actions) end = game.after(end, action);
    ASSERT_EQ(verdictOf(game.result(end), position.mover), verdict);

    std::vector<Action> keeping;
    for (const Action action : game.legalActions(position)) {
      if (verdict != Verdict::Loss && truth.verdict(position, action) == verdict) {
        keeping.push_back(action);
      }
    }
    ASSERT_EQ(solver.bestMoves(position, {}).value_or(BestMoves()).actions, keeping);
  }
}

TEST(SolverWithDraws, AgreesWithMinimaxForEverySizeOfKey) {
  for (const auto& [name, fen] :
       {std::pair("connect-four", "p6/P6/P2p2p/p1PPP1P/ppPppPp/PpPPppP w"),
        std::pair("connect-four", "pp3P1/pP3P1/PpP2p1/pPP2PP/ppp1ppp/pPP1PPP b"),
        std::pair("checkers", "8/8/3k4/8/8/2K5/8/2K5 w - 74"),
        std::pair("outposts", "9/9/9/3p1t3/3P1T3/9/9/9 b - 0 0 21")}) {
    const Game game(name);
    Minimax truth(game);
    truth.verdict(parseFen(game, fen));
    const auto solver = Solver::create(game, {.tableBytes = 1 << 16});
    for (const Position& position : truth.positions(1 + truth.size() / 300)) {
      ASSERT_EQ(solver->prove(position, {}).verdict, truth.verdict(position))
          << toFen(game, position);
    }
  }
}

TEST(BaselineWithDraws, KeepsEveryResultWithoutAnEvaluation) {
  const Game game = unregistered<TicTacToe>();
  Minimax truth(game);
  truth.verdict(game.start());
  const auto baseline = Baseline::create(game, 1 << 16);
  for (const Position& position : truth.positions(20)) {
    baseline->clear();
    const Action action = baseline->search(position, 12, UINT64_MAX, {}).action;
    ASSERT_EQ(truth.verdict(position, action), truth.verdict(position)) << toFen(game, position);
  }
}

TEST(SolvedTestSetWithDraws, HasDrawsAndAFullSearchIsAlwaysRight) {
  ThreadPool pool(1);
  const SolvedTestSet set(unregistered<TicTacToe>(), 60, 10'000, 1, pool);
  std::set<Verdict> verdicts;
  for (const SolvedTestSet::Case& solved : set.cases()) verdicts.insert(solved.best.verdict);
  EXPECT_THAT(verdicts, testing::IsSupersetOf({Verdict::Win, Verdict::Draw}));
  const Accuracy accuracy = set.withSearch(*ignorantNet(), 20'000);
  EXPECT_EQ(std::pair(accuracy.keepsWin, accuracy.rightSign), std::pair(1.0, 1.0));
  EXPECT_LT(set.byChance().keepsWin, 0.7);
}

}  // namespace
}  // namespace btz
