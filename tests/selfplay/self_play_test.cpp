#include "selfplay/self_play.h"

#include <set>

#include "base/machine.h"
#include "base/thread_pool.h"
#include "core/notation.h"
#include "nn/sparse/weights.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

GameBatch selfPlayed(const Config& config, std::uint64_t first, std::uint64_t games,
                     int threads = 1, int slots = 1) {
  const Game game(config.game);
  const auto net = quantisedNet(randomSparseModel(game, 32, 8, 1));
  SelfPlayOptions options = config.selfPlay;
  options.batchSize = options.gamesPerThread = slots;
  GameQueue queue(config.seed, first, games);
  ThreadPool(threads).run(
      [&](int /*thread*/) { SelfPlayer(game, options, *net).play(*net, queue, {}); });
  return queue.finished(game);
}

TEST(SelfPlay, GamesDependOnTheirNumbersAloneNotOnThreadsOrBatches) {
  for (const char* root : {"search.root=gumbel", "search.root=dirichlet"}) {
    const Config config = configWith(
        {"game=breakthrough-6x6", "selfplay.simulations=16", "selfplay.even_plies=3", root});
    const GameBatch alone = selfPlayed(config, 0, 12);
    EXPECT_EQ(alone.games, 12U);
    EXPECT_EQ(selfPlayed(config, 0, 12, 1, 64).samples.bytes(), alone.samples.bytes())
        << "fewer games than the batch";
    EXPECT_EQ(selfPlayed(config, 0, 12, 4 * availableCores(), 2).samples.bytes(),
              alone.samples.bytes())
        << "more threads than cores";
    EXPECT_TRUE(alone.samples.bytes().ends_with(selfPlayed(config, 7, 5).samples.bytes()));
  }
}

TEST(SelfPlay, GamesDifferEvenWithoutRandomOpenings) {
  for (const char* root : {"search.root=gumbel", "search.root=dirichlet"}) {
    const Config config = configWith({"selfplay.simulations=16", "selfplay.opening_plies=0", root});
    std::set<std::uint64_t> tenthPositions;
    for (int number = 0; number < 20; ++number) {
      tenthPositions.insert(selfPlayed(config, number, 1).samples[10].position.hash());
    }
    EXPECT_EQ(tenthPositions.size(), 20U);
  }
}

TEST(PolicyOpening, DrawsEachMoveAsOftenAsItsPriorSays) {
  const Game game("breakthrough");
  PolicyOpening opening(game, 0);
  Random random(1);
  int second = 0;
  for (int draw = 0; draw < 2000; ++draw) {
    opening.begin(game.start(), 0, 1);
    EvalRequest& request = opening.request();
    const Position likelier = game.after(game.start(), request.actions[1]);
    const Position rarer = game.after(game.start(), request.actions[5]);
    request.priors = {0, 0.75F, 0, 0, 0, 0.25F};
    opening.playMove(random);
    ASSERT_TRUE(opening.done());
    ASSERT_TRUE(opening.position() == likelier || opening.position() == rarer);
    second += opening.position() == likelier ? 1 : 0;
  }
  EXPECT_NEAR(second, 1500, 60);
}

TEST(PolicyOpening, StopsShortOfADecidedPosition) {
  const Game game("breakthrough-5x5");
  const auto net = ignorantNet();
  const auto evaluator = net->evaluator(1);
  PolicyOpening opening(game, 0);
  Random random(1);
  for (opening.begin(game.start(), 0, 100); !opening.done(); opening.playMove(random))
    evaluator->evaluate(std::array{&opening.request()});
  EXPECT_THAT(opening.plies(), testing::AllOf(testing::Gt(0), testing::Lt(40)));
  EXPECT_FALSE(game.outlook(opening.position()).decided());
}

TEST(SelfPlay, WithLambdaOneEveryTargetIsTheResultForItsMover) {
  const Config config = configWith({"game=dualthru", "selfplay.simulations=8",
                                    "selfplay.value_lambda=1", "selfplay.restarts=0"});
  std::set<Side> winners;
  for (int number = 0; number < 20; ++number) {
    const GameBatch batch = selfPlayed(config, number, 1);
    const Side winner = batch.whiteWins == 1 ? Side::White : Side::Black;
    winners.insert(winner);
    for (std::size_t index = 0; index < batch.samples.size(); ++index) {
      const Sample sample = batch.samples[index];
      ASSERT_EQ(sample.value.expected(), sample.position.mover == winner ? 1 : -1);
    }
  }
  EXPECT_EQ(winners.size(), 2U);
}

TEST(SelfPlay, ARestartBranchesOffTheGameAndHasAResultOfItsOwn) {
  const auto played = [](int number, const char* restarts) {
    return selfPlayed(configWith({"game=breakthrough-6x6", "selfplay.simulations=8",
                                  "selfplay.value_lambda=1", restarts}),
                      number, 1);
  };
  const Game game("breakthrough-6x6");
  std::set<bool> sameWinners;
  for (int number = 0; number < 20; ++number) {
    const GameBatch plain = played(number, "selfplay.restarts=0");
    const GameBatch restarted = played(number, "selfplay.restarts=1");
    ASSERT_TRUE(restarted.samples.bytes().starts_with(plain.samples.bytes()));
    EXPECT_EQ(restarted.whiteWins, plain.whiteWins);
    EXPECT_EQ(restarted.plies, plain.plies);
    if (restarted.samples.size() == plain.samples.size()) continue;

    std::set<std::uint64_t> withinOneMove;
    for (std::size_t index = 0; index < plain.samples.size(); ++index) {
      const Position position = plain.samples[index].position;
      withinOneMove.insert(position.hash());
      for (const Action action : game.legalActions(position))
        withinOneMove.insert(game.after(position, action).hash());
    }
    const Sample first = restarted.samples[plain.samples.size()];
    const Sample last = restarted.samples[restarted.samples.size() - 1];
    EXPECT_TRUE(withinOneMove.contains(first.position.hash()));
    EXPECT_EQ(first.value.expected(), first.position.mover == last.position.mover ? 1 : -1);
    sameWinners.insert((last.position.mover == Side::White) == (plain.whiteWins == 1));
  }
  EXPECT_EQ(sameWinners.size(), 2U);
}

TEST(SelfPlay, ABatchEndsAtTheFirstUnfinishedGame) {
  const Config config = configWith({"game=breakthrough-5x5"});
  const Game game(config.game);
  GameQueue queue(1, 10, 3);
  SelfPlayGame started(game, config.selfPlay, 0);
  while (queue.startNext(started)) {
  }
  for (const std::uint64_t number : {10, 12}) {
    queue.collect(number, {.samples = SampleBlock(game), .games = 1});
  }
  EXPECT_EQ(queue.finished(game).games, 1U);
}

TEST(Samples, SurvivePackingWithinRounding) {
  for (const Game& game : assortedGames()) {
    const std::vector<Position> positions = randomPositions(game, 2);
    SampleBlock block(game);
    for (const Position& position : positions) {
      Sample sample{.position = position, .value = Value(-0.3F), .policy = {}};
      for (const ActionShare move :
           {ActionShare{5, 0.98F}, ActionShare{1, 0.0001F}, ActionShare{20, 0.02F}})
        sample.policy.push(move);
      block.add(sample);
    }
    const SampleBlock back(game, std::string(block.bytes()));
    ASSERT_EQ(back.size(), positions.size());
    for (std::size_t index = 0; index < back.size(); ++index) {
      const Sample sample = back[index];
      ASSERT_EQ(sample.position, positions[index]);
      ASSERT_NEAR(sample.value.expected(), -0.3, 1e-4);
      ASSERT_THAT(sample.policy,
                  testing::ElementsAre(testing::FieldsAre(5, testing::FloatNear(0.98F, 1e-3F)),
                                       testing::FieldsAre(20, testing::FloatNear(0.02F, 1e-3F))));
    }
    EXPECT_THAT([&] { SampleBlock(game, std::string(block.bytes().substr(0, 3))); },
                isRefused("cut short"));
  }
}

TEST(Samples, OfABuiltInGameInVersion1AreReadAsTheSamePositions) {
  struct Case {
    const char* game;
    const char* fen;
    /// Bit 0 for Black, bit 1 for a third set, and then the moves left in the turn.
    std::uint8_t flags;
    std::vector<Bits64> sets;
  };
  for (const auto& [name, fen, flags, sets] :
       {Case{"breakthrough", "7p/8/8/8/8/8/8/1P6 b", 5, {1, 1ULL << 62}},
        Case{"dualthru", "7p/8/8/8/8/8/8/P7 w 2 -", 8, {1, 1ULL << 63}},
        Case{"dualthru", "8/8/8/8/8/8/1p6/P7 w 1 a1", 6, {1, 1 << 9, 1}},
        Case{"pawnographic", "8/8/8/pP6/8/8/8/8 w - a6", 6, {1ULL << 33, 1ULL << 32, 1ULL << 40}},
        Case{"sortie", "7/7/7/7/7/p6/1*5/P6 w", 6, {1, 1 << 14, 1 << 8}}}) {
    const Game game(name);
    std::string bytes(1, static_cast<char>(flags));
    for (const Bits64 set : sets) appendBytes(bytes, set, game.shape().board.squares() / 8);
    // A value of 1, and one move: action 2, with all of the policy.
    bytes += std::string("\xff\x7f\x01\x02\x00\xff", 6);
    const SampleBlock block(game, bytes + bytes);
    ASSERT_EQ(block.size(), 2U);
    EXPECT_EQ(toFen(game, block[1].position), fen);
    EXPECT_EQ(block[1].value, Value(1));
    EXPECT_THAT(block[1].policy, testing::ElementsAre(testing::FieldsAre(2, 1)));
  }
}

TEST(Samples, ThatNoGameCouldHaveGivenAreRefused) {
  const Game game("breakthrough-5x5");
  SampleBlock block(game);
  Sample sample{.position = game.start(), .value = Value(0), .policy = {}};
  sample.policy.push({.action = game.legalActions(game.start())[0], .share = 1});
  block.add(sample);
  const auto reading = [&](std::size_t at, char byte) {
    return [&, at, byte] {
      return SampleBlock(game, std::string(block.bytes()).replace(at, 1, 1, byte));
    };
  };
  EXPECT_THAT(reading(4, 2), isRefused("impossible position"));
  EXPECT_THAT(reading(13, 1), isRefused("impossible move"));
  EXPECT_THAT(reading(14, 0), isRefused("impossible move"));
}

}  // namespace
}  // namespace btz
