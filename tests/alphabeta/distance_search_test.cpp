#include "core/notation.h"
#include "solver/combined_solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// By trying every legal move, as far as `mostPlies`.
Outlook plainDistance(const Game& game, const Position& position, int mostPlies) {
  for (int plies = 0; plies <= mostPlies; ++plies) {
    if (forcesWin(game, position, position.mover, plies)) return Outlook::winIn(plies);
    if (forcesWin(game, position, opponent(position.mover), plies)) return Outlook::lossIn(plies);
  }
  return Outlook::open();
}

/// Each move must leave a game that is exactly one ply shorter, for the same winner.
void expectQuickestAgainstLongest(const Game& game, Position position,
                                  const std::vector<Action>& line, Outlook outlook) {
  ASSERT_EQ(line.size(), outlook.plies);
  for (const Action action : line) {
    ASSERT_THAT(game.legalActions(position), testing::Contains(action));
    const Position next = game.after(position, action);
    const Outlook later = plainDistance(game, next, outlook.plies - 1);
    ASSERT_EQ(later.onePlyEarlier(next.mover, position.mover), outlook);
    position = next;
    outlook = later;
  }
}

/// Returns how many of the positions are decided within `mostPlies`.
int expectPlainDistances(const Game& game, const std::vector<Position>& positions, int mostPlies) {
  // So small that most entries are replaced.
  const auto search = DistanceSearch::create(game, 1 << 12);
  int decided = 0;
  for (const Position& position : positions) {
    SCOPED_TRACE(game.name() + ' ' + toFen(game, position));
    // What an aborted search leaves in the table must do no harm.
    search->measure(position, mostPlies, {.positions = 20});
    const Outlook outlook = search->measure(position, mostPlies, {});
    EXPECT_EQ(outlook, plainDistance(game, position, mostPlies));
    if (!outlook.decided()) continue;
    ++decided;
    expectQuickestAgainstLongest(game, position, search->line(position, outlook, {}), outlook);
  }
  return decided;
}

TEST(DistanceSearch, AgreesWithPlainSearchInEveryGame) {
  for (const Game& game : builtInGames())
    EXPECT_GT(expectPlainDistances(game, randomPositions(game, 2), 3), 1) << game.name();
}

TEST(DistanceSearch, AgreesWithPlainSearchWhereGamesEndByCaptureToo) {
  for (const char* board : {"2x5-1", "2x6", "3x4-1", "3x5-1", "4x4"}) {
    const Game game(std::string("breakthrough-") + board);
    EXPECT_GT(expectPlainDistances(game, randomPositions(game, 15), 7), 30) << board;
  }
}

TEST(CombinedSolver, FindsAShortWinOrLossAtOnceOnAFullBoard) {
  const Game game("breakthrough");
  int found = 0;
  for (const Position& position : randomPositions(game, 10)) {
    const Outlook outlook = DistanceSearch::create(game, 1 << 16)->measure(position, 7, {});
    if (outlook.plies < 4) continue;
    ++found;
    SCOPED_TRACE(toFen(game, position));
    CombinedSolver solver(game, {.tableBytes = 1 << 20, .guide = materialNet(-1)});
    const CombinedSolver::MainLine line = solver.mainLine(position, {});
    EXPECT_EQ(line.verdict, outlook.verdict);
    EXPECT_TRUE(line.quickest);
    EXPECT_EQ(line.actions.size(), outlook.plies);
    EXPECT_LT(solver.positions(), 100'000U);
  }
  EXPECT_GT(found, 20);
}

TEST(CombinedSolver, ALongProofCostsLittleMoreAndItsLineIsNotCalledQuickest) {
  const Game game("breakthrough-3x7");
  const auto alone = Solver::create(game, {.tableBytes = 1 << 26});
  alone->prove(game.start(), {});
  CombinedSolver solver(game, {.tableBytes = 1 << 26});
  const CombinedSolver::MainLine line = solver.mainLine(game.start(), {});
  EXPECT_EQ(line.verdict, Verdict::Loss);
  EXPECT_FALSE(line.quickest);
  EXPECT_LT(solver.positions(), alone->positions() * 5 / 4);
}

}  // namespace
}  // namespace btz
