#include "mcts/parallel_search.h"
#include "selfplay/self_play_game.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "tests/support/tic_tac_toe.h"

namespace btz {
namespace {

class SearchWithDraws : public testing::Test {
 protected:
  SearchWithDraws() { truth_.verdict(game_.start()); }

  void expectProven(const Search& search) {
    const Position& position = search.position();
    SCOPED_TRACE(toFen(game_, position));
    const Verdict verdict = truth_.verdict(position);
    EXPECT_EQ(search.outlook().verdict, verdict);
    EXPECT_EQ(search.value().expected(), signOf(verdict));
    EXPECT_EQ(truth_.verdict(position, search.bestAction()), verdict);
    for (const auto [action, share] : search.policy()) {
      EXPECT_EQ(truth_.verdict(position, action), verdict);
    }
  }

  Game game_ = unregistered<TicTacToe>();
  Minimax truth_{game_};
};

TEST_F(SearchWithDraws, ProvesEveryResult) {
  const auto net = ignorantNet();
  const auto evaluator = net->evaluator(1);
  Search search(game_, {}, 20'000);
  std::vector<Position> positions = truth_.positions(20);
  positions.push_back(game_.start());
  for (const Position& position : positions) {
    search.reset(position);
    search.begin(Search::kNoVisitLimit);
    runSearches(std::array{&search}, *evaluator);
    expectProven(search);
  }
}

TEST_F(SearchWithDraws, ProvesTheDrawOnSeveralThreads) {
  const auto net = ignorantNet();
  ParallelSearch threads(*net, 3);
  Search search(game_, {}, 50'000, 0, threads.inFlight());
  search.reset(game_.start());
  while (!game_.isOver(search.position())) {
    search.begin(Search::kNoVisitLimit);
    threads.run(search, {});
    expectProven(search);
    search.play(search.bestAction());
  }
}

TEST_F(SearchWithDraws, TakesAProvenDrawOnlyIfTheOtherMovesLookWorse) {
  // A king's move ends the game in a draw, and a man's lets it go on.
  const Game game("checkers");
  const Position position = parseFen(game, "1p1p1p1p/p1p1p1p1/8/8/8/8/1P1P1P2/6K1 w - 79");
  for (const float forWhite : {-0.5F, 0.5F}) {
    const auto net = valueNet(
        [&](const Position& at) { return at.mover == Side::White ? forWhite : -forWhite; });
    Search search(game, {}, 1000);
    search.reset(position);
    search.begin(200);
    runSearches(std::array{&search}, *net->evaluator(1));
    ASSERT_FALSE(search.outlook().decided());
    EXPECT_EQ(moveText(game, Side::White, search.bestAction()) == "g1h2", forWhite < 0);
    EXPECT_NEAR(search.value().expected(), std::max(forWhite, 0.0F), 0.1);
    EXPECT_EQ(search.strongestMoves(1)[0].action, search.bestAction());
  }
}

TEST_F(SearchWithDraws, ADrawnGameTeachesTheValueZero) {
  const Config config =
      configWith({"selfplay.value_lambda=1", "selfplay.restarts=0", "selfplay.opening_plies=2"});
  const auto net = ignorantNet();
  const auto evaluator = net->evaluator(1);
  SelfPlayGame played(game_, config.selfPlay, 0);
  std::uint64_t draws = 0;
  for (int number = 0; number < 30; ++number) {
    played.start(1, number);
    while (EvalRequest* request = played.next()) {
      evaluator->evaluate({&request, 1});
      played.expand();
    }
    const GameBatch batch = played.finish();
    draws += batch.draws;
    const SampleBlock read(game_, std::string(batch.samples.bytes()));
    for (std::size_t index = 0; index < read.size(); ++index) {
      ASSERT_EQ(std::abs(read[index].value.expected()), batch.draws == 1 ? 0 : 1);
    }
  }
  EXPECT_THAT(draws, testing::AllOf(testing::Gt(0), testing::Lt(30)));
}

}  // namespace
}  // namespace btz
