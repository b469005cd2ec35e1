#include "arena/exam.h"

#include "alphabeta/solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Exam, GivesFullMarksToAnOracleAndNoneToItsOpposite) {
  const Game game("breakthrough-4x5");
  ThreadTeam team(2);
  const Exam exam(game, 40, 20'000, 1, team);
  ASSERT_EQ(exam.size(), 40U);
  ASSERT_GT(exam.delicate(), 5U);

  const auto solver = Solver::create(game, {.tableBytes = 1 << 22});
  const auto oracle = [&](float sign) {
    return valueNet([&solver, sign](const Position& position) {
      return sign * static_cast<float>(solver->prove(position, {}).verdict);
    });
  };
  EXPECT_EQ(exam.withoutSearch(*oracle(1)).rightSign, 1);
  EXPECT_EQ(exam.withoutSearch(*oracle(-1)).rightSign, 0);
  // Its priors are even, so only a search turns its values into moves.
  EXPECT_LT(exam.withoutSearch(*oracle(1)).keepsWin, 0.8);
  EXPECT_EQ(exam.withSearch(*oracle(1), 200).keepsWin, 1);
}

TEST(Exam, AsksTheSameOnAnyNumberOfThreads) {
  const auto positionsOn = [](int threads) {
    ThreadTeam team(threads);
    const Exam exam(Game("dualthru"), 6, 2000, 1, team);
    std::vector<Position> positions;
    for (const Exam::Question& question : exam.questions()) positions.push_back(question.position);
    return positions;
  };
  EXPECT_THAT(positionsOn(1), testing::AllOf(testing::SizeIs(6), positionsOn(3)));
}

}  // namespace
}  // namespace btz
