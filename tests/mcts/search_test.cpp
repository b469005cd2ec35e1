#include "mcts/search.h"

#include <set>
#include <unordered_set>

#include "core/notation.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

constexpr SearchOptions kGumbelRoot{
    .root = RootRule::Gumbel, .gumbelMoves = 16, .gumbelValueScale = 0.5F};
constexpr SearchOptions kDirichletRoot{
    .root = RootRule::Dirichlet, .dirichletAlpha = 0.3F, .dirichletShare = 0.25F};
constexpr std::array kEveryRoot{SearchOptions{}, kGumbelRoot, kDirichletRoot};

void searchOn(Search& search, const Net& net, std::uint32_t visits) {
  search.begin(visits);
  runSearches(std::array{&search}, *net.evaluator(1));
}

Search searched(const Game& game, const Position& position, const Net& net, std::uint32_t visits,
                const SearchOptions& options = {}, std::uint64_t seed = 1) {
  Search search(game, options, Search::capacityForVisits(visits));
  search.reset(position, seed);
  searchOn(search, net, visits);
  return search;
}

std::string bestMoveOf(const Game& game, const Search& search) {
  return moveText(game, search.position().mover, search.bestAction());
}

TEST(Search, ADirichletRootTriesMovesWhateverTheFirstPlayReduction) {
  const Game game("breakthrough");
  const auto movesTried = [&](SearchOptions options) {
    options.firstPlayReduction = 2;
    const Search search = searched(game, game.start(), *ignorantNet(), 40, options);
    return search.policy().size();
  };
  EXPECT_EQ(movesTried({}), 1U);
  EXPECT_GT(movesTried(kDirichletRoot), 5U);
}

TEST(Search, FindsTheOnlyDefenceWithAnIgnorantNet) {
  // Unless it is taken now, the pawn on a3 walks in by a4.
  const Game game("breakthrough-5x5");
  const Position position = parseFen(game, "4p/1p1p1/P4/5/PPPPP b");
  for (const SearchOptions& options : kEveryRoot) {
    EXPECT_EQ(bestMoveOf(game, searched(game, position, *ignorantNet(), 64, options)), "b4a3");
  }
}

TEST(Search, ProvesTheClassicPuzzle) {
  const Game game("breakthrough-5x5");
  const Search search =
      searched(game, parseFen(game, "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b"), *ignorantNet(), 1000);
  EXPECT_EQ(search.outlook(), Outlook::winIn(5));
  EXPECT_THAT(bestMoveOf(game, search), testing::AnyOf("b3b2", "c3d2"));
}

TEST(Search, ProofsAgreeWithSolvedPositions) {
  const Game game("breakthrough-5x5");
  for (const SearchOptions& options : kEveryRoot) {
    int proven = 0;
    for (const SolvedPosition& solved : solvedPositions(game)) {
      const Search search = searched(game, solved.position, *materialNet(0.3F), 20'000, options);
      if (!search.outlook().decided()) continue;
      ++proven;
      EXPECT_EQ(search.outlook().won(), solved.won) << solved.fen;
      for (const ActionShare& move : search.policy()) {
        EXPECT_THAT(solved.winningMoves,
                    testing::Contains(moveText(game, solved.position.mover, move.action)));
      }
    }
    EXPECT_GT(proven, 15);
  }
}

TEST(Search, ProofsHoldAcrossTwoMoveTurns) {
  const Game game("dualthru");
  std::set<std::pair<int, bool>> kindsSeen;
  for (const Position& position : randomPositions(game, 30)) {
    const Outlook outlook = searched(game, position, *ignorantNet(), 200).outlook();
    if (!outlook.decided() || outlook.plies > 4) continue;
    kindsSeen.emplace(game.rules().turnInProgress(position).movesLeft, outlook.won());
    const Side winner = outlook.won() ? position.mover : opponent(position.mover);
    EXPECT_TRUE(forcesWin(game, position, winner, outlook.plies)) << toFen(game, position);
  }
  EXPECT_GE(kindsSeen.size(), 3U);
}

TEST(Search, ValuesKeepTheirSignForBothSidesAndBothMovesOfATurn) {
  const auto favoursWhite = valueNet(
      [](const Position& position) { return position.mover == Side::White ? 0.5F : -0.5F; });
  for (const Game& game : {Game("breakthrough"), Game("dualthru")}) {
    const std::vector<Position> positions = randomPositions(game, 1);
    for (const Position& position : std::span(positions).first(6)) {
      for (const SearchOptions& options : kEveryRoot) {
        const Value value = searched(game, position, *favoursWhite, 100, options).value();
        EXPECT_NEAR(forWhite(value, position.mover).expected(), 0.5, 1e-5);
      }
    }
  }
}

TEST(Search, EveryRootPrefersAFreePawnAndGivesAWholePolicy) {
  const Game game("breakthrough-6x6");
  const Position position = parseFen(game, "pppppp/6/6/2p3/1P4/PPPPPP w");
  for (const SearchOptions& options : kEveryRoot) {
    const Search search = searched(game, position, *materialNet(0.5F), 400, options);
    EXPECT_EQ(bestMoveOf(game, search), "b2c3");
    const Policy policy = search.policy();
    EXPECT_EQ(std::ranges::max(policy, {}, &ActionShare::share).action, search.bestAction());
    float sum = 0;
    for (const ActionShare& move : policy) sum += move.share;
    EXPECT_NEAR(sum, 1, 1e-5);
  }
}

TEST(Search, NoiseVariesWithTheSeedAndOnlyWithIt) {
  const Game game("breakthrough");
  for (const SearchOptions& options : {kGumbelRoot, kDirichletRoot}) {
    const auto choice = [&](int seed) {
      return searched(game, game.start(), *ignorantNet(), 100, options, seed).bestAction();
    };
    std::set<Action> chosen;
    for (int seed = 0; seed < 30; ++seed) {
      EXPECT_EQ(choice(seed), choice(seed));
      chosen.insert(choice(seed));
    }
    EXPECT_GT(chosen.size(), 8U);
  }
}

TEST(Search, SequentialHalvingHalves) {
  Graph graph({}, 4, 16);
  const std::array<Action, 8> actions{0, 1, 2, 3, 4, 5, 6, 7};
  graph.add(1, Side::White, Value(0), actions, std::vector<float>(8, 0.125F));
  graph.prepareRoot();
  const std::span<const Edge> edges = graph.edges(graph.root());
  Random random(1);
  SequentialHalving halving;
  halving.start(edges, 48, {.gumbelMoves = 8, .gumbelValueScale = 100}, random);
  while (const Edge* edge = halving.next()) {
    graph.backUp(std::array{graph.visit(graph.rootId(), *edge)},
                 WhiteValue(static_cast<float>(edge->action()) / 10));
  }
  std::vector<int> visits(8);
  for (const Edge& edge : edges) visits[edge.action()] = static_cast<int>(edge.visits);
  EXPECT_THAT(visits, testing::ElementsAre(2, 2, 2, 2, 6, 6, 14, 14));
  EXPECT_EQ(halving.best().action(), 7);
}

TEST(Search, SequentialHalvingSpendsEverySimulation) {
  const Game game("breakthrough");
  for (const int moves : {2, 6, 10, 16}) {
    SearchOptions options = kGumbelRoot;
    options.gumbelMoves = moves;
    for (std::uint32_t simulations = 2; simulations <= 130; ++simulations) {
      // The root's own evaluation is a visit too.
      EXPECT_EQ(searched(game, game.start(), *ignorantNet(), simulations, options).visits(),
                simulations + 1)
          << moves << " moves";
    }
  }
}

TEST(Search, FirstPlayUrgencyDecidesHowWidelyItLooks) {
  const Game game("breakthrough");
  const auto movesTried = [&](float reduction) {
    return searched(game, game.start(), *ignorantNet(), 23, {.firstPlayReduction = reduction})
        .policy()
        .size();
  };
  EXPECT_EQ(movesTried(0), 22U);
  EXPECT_EQ(movesTried(1), 1U);
}

TEST(Search, ASideThatIsAllButLostStillTriesOtherMoves) {
  const Game game("breakthrough");
  const auto net = valueNet(
      [](const Position& position) { return position.mover == Side::White ? -0.99F : 0.99F; });
  EXPECT_GT(searched(game, game.start(), *net, 23, {.firstPlayReduction = 1}).policy().size(), 10U);
}

TEST(Search, ReusedVisitsCountAndAreNotEvaluatedAgain) {
  const Game game("breakthrough");
  std::uint32_t evaluations = 0;
  const auto counting = valueNet([&](const Position& position) {
    ++evaluations;
    return static_cast<float>(position.hash() % 100) / 500;
  });
  Search search = searched(game, game.start(), *counting, 500, {.transpositions = false});
  EXPECT_EQ(evaluations, 500U);
  const std::vector<Action> line = search.strongestMoves(1)[0].line;
  search.play(line[0]);
  const std::uint32_t reused = search.visits();
  EXPECT_GT(reused, 20U);

  evaluations = 0;
  searchOn(search, *counting, reused);
  EXPECT_THAT(search.strongestMoves(1)[0].line,
              testing::ElementsAreArray(line.begin() + 1, line.end()));
  searchOn(search, *counting, 500);
  EXPECT_EQ(search.visits(), 500U);
  EXPECT_EQ(evaluations, 500 - reused);
}

TEST(Search, HasAMoveEvenIfItsTimeWasUpBeforeItBegan) {
  const Game game("breakthrough");
  Search search(game, {}, 100);
  search.begin(100, -1);
  runSearches(std::array{&search}, *ignorantNet()->evaluator(1), {.at = 0});
  EXPECT_THAT(game.legalActions(game.start()), testing::Contains(search.bestAction()));
}

TEST(Search, LinesThatMeetAskTheNetOnce) {
  const Game game("breakthrough");
  const auto repeatsWith = [&](bool transpositions) {
    std::unordered_set<std::uint64_t> asked;
    int repeats = 0;
    const auto net = valueNet([&](const Position& position) {
      repeats += asked.insert(position.hash()).second ? 0 : 1;
      return static_cast<float>(position.hash() % 100) / 500;
    });
    searched(game, game.start(), *net, 20'000,
             {.firstPlayReduction = 0, .transpositions = transpositions});
    return repeats;
  };
  EXPECT_EQ(repeatsWith(true), 0);
  EXPECT_GT(repeatsWith(false), 100);
}

TEST(Search, PlaysWholeGamesInAGraphThatIsTooSmall) {
  for (const Game& game : assortedGames()) {
    for (const SearchOptions& options : kEveryRoot) {
      Search search(game, options, 8);
      while (!game.isOver(search.position())) {
        searchOn(search, *materialNet(0.3F), 200);
        ASSERT_THAT(game.legalActions(search.position()), testing::Contains(search.bestAction()));
        search.play(search.bestAction());
      }
    }
  }
}

TEST(Search, WithoutTheLookAheadKnowsOnlyWhatItHasPlayedOut) {
  for (const Game& game : assortedGames()) {
    for (const Position& position : randomPositions(game, 1)) {
      const Search search = searched(game, position, *ignorantNet(), 1, {.lookAhead = false});
      ASSERT_FALSE(search.outlook().decided()) << toFen(game, position);
      ASSERT_EQ(search.strongestMoves(kMaxLegalActions).size(), game.legalActions(position).size());
    }
  }
  const Game game("breakthrough-5x5");
  const Position winInThree = parseFen(game, "4p/5/P4/5/4P w");
  EXPECT_TRUE(searched(game, winInThree, *ignorantNet(), 1).outlook().won());
  EXPECT_TRUE(
      searched(game, winInThree, *ignorantNet(), 500, {.lookAhead = false}).outlook().won());
}

}  // namespace
}  // namespace btz
