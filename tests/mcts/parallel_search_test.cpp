#include "mcts/parallel_search.h"

#include "core/notation.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(ParallelSearch, ProofsAgreeWithSolvedPositionsThoughNodesAreRecycled) {
  const Game game("breakthrough-5x5");
  const auto net = materialNet(0.3F);
  ParallelSearch parallel(*net, 3);
  Search search(game, {}, 2000, 0, parallel.inFlight());
  int proven = 0;
  for (const SolvedPosition& solved : solvedPositions(game)) {
    search.reset(solved.position);
    search.begin(20'000);
    parallel.run(search, {});
    while (search.recycle({})) parallel.run(search, {});
    if (!search.outlook().decided()) {
      EXPECT_EQ(search.visits(), 20'000U);
      continue;
    }
    ++proven;
    EXPECT_EQ(search.outlook().won(), solved.won) << solved.fen;
    if (solved.won) {
      EXPECT_THAT(solved.winningMoves,
                  testing::Contains(moveText(game, solved.position.mover, search.bestAction())));
    }
  }
  EXPECT_GT(proven, 15);
}

TEST(ParallelSearch, PlaysWholeGamesInAGraphThatIsTooSmall) {
  const auto net = materialNet(0.3F);
  ParallelSearch parallel(*net, 3);
  for (const Game& game : assortedGames()) {
    Search search(game, {}, 40, 0, parallel.inFlight());
    while (!game.isOver(search.position())) {
      search.begin(200);
      parallel.run(search, {});
      ASSERT_THAT(game.legalActions(search.position()), testing::Contains(search.bestAction()));
      search.play(search.bestAction());
    }
  }
}

/// A net that asks for batches, so that each thread has several lanes.
class BatchedNet final : public Net {
 public:
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override {
    return net_->evaluator(slots);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 16; }

 private:
  std::shared_ptr<const Net> net_ = materialNet(0.3F);
};

TEST(ParallelSearch, EveryVisitIsCountedOnceHoweverOftenItIsStopped) {
  const BatchedNet net;
  ParallelSearch parallel(net, 4);
  Search search(Game("breakthrough"), {.repeatShare = 0.3F}, 3000, 0, parallel.inFlight());
  search.begin(20'000);
  int recyclings = 0;
  do {
    parallel.run(search, {.at = now() + 0.002});
    recyclings += search.recycle({}) ? 1 : 0;
    std::uint32_t visits = 1;
    for (const RootMove& move : search.strongestMoves(kMaxLegalActions)) {
      visits += move.visits;
      ASSERT_LE(std::abs(move.value.expected()), 1);
    }
    ASSERT_EQ(visits, search.visits());
  } while (!search.done());
  EXPECT_EQ(search.visits(), 20'000U);
  EXPECT_GT(recyclings, 3);
}

TEST(ParallelSearch, AFailureOnAnyThreadEndsTheSearch) {
  std::atomic<int> answers = 0;
  const auto failing = valueNet([&](const Position& /*position*/) {
    if (++answers == 5) throw std::runtime_error("no answer");
    return 0.0F;
  });
  ParallelSearch parallel(*failing, 2);
  Search search(Game("breakthrough"), {}, 1000, 0, parallel.inFlight());
  search.begin(500);
  EXPECT_THROW(parallel.run(search, {}), std::runtime_error);

  search.begin(500);
  parallel.run(search, {});
  EXPECT_EQ(search.visits(), 500U);
}

}  // namespace
}  // namespace btz
