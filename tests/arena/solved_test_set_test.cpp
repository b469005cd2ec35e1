#include "arena/solved_test_set.h"

#include "solver/solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(SolvedTestSet, GivesFullMarksToAnOracleAndNoneToItsOpposite) {
  const Game game("breakthrough-4x5");
  ThreadPool pool(2);
  const SolvedTestSet testSet(game, 40, 20'000, 1, pool);
  ASSERT_EQ(testSet.size(), 40U);
  ASSERT_GT(testSet.spoilableWins(), 5U);

  const auto solver = Solver::create(game, {.tableBytes = 1 << 22});
  const auto oracle = [&](float sign) {
    return valueNet([&solver, sign](const Position& position) {
      return sign * static_cast<float>(solver->prove(position, {}).verdict);
    });
  };
  EXPECT_EQ(testSet.withoutSearch(*oracle(1)).rightSign, 1);
  EXPECT_EQ(testSet.withoutSearch(*oracle(-1)).rightSign, 0);
  // Its priors are even, so only a search turns its values into moves.
  EXPECT_LT(testSet.withoutSearch(*oracle(1)).keepsWin, 0.8);
  EXPECT_EQ(testSet.withSearch(*oracle(1), 200).keepsWin, 1);
}

TEST(SolvedTestSet, AsksTheSameOnAnyNumberOfThreads) {
  const auto positionsOn = [](int threads) {
    ThreadPool pool(threads);
    const SolvedTestSet testSet(Game("dualthru"), 6, 2000, 1, pool);
    std::vector<Position> positions;
    for (const SolvedTestSet::Case& solved : testSet.cases()) positions.push_back(solved.position);
    return positions;
  };
  EXPECT_THAT(positionsOn(1), testing::AllOf(testing::SizeIs(6), positionsOn(3)));
}

}  // namespace
}  // namespace btz
