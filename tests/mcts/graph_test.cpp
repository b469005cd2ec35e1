#include "mcts/graph.h"

#include <numeric>

#include "mcts/move_ranking.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Graph, AValueIsTheMeanOverVisitsAtTheirLatestValuesAndIgnoresLostMoves) {
  Graph graph({}, 4, 16);
  graph.add(1, Side::White, Value(0.1F), std::array<Action, 3>{0, 1, 2},
            std::array{0.5F, 0.3F, 0.2F});
  graph.prepareRoot();
  const auto visit = [&](int edge) {
    return std::array{graph.visit(graph.rootId(), graph.edges(graph.root())[edge])};
  };
  graph.backUp(visit(0), WhiteValue(0.9F));
  graph.backUp(visit(0), WhiteValue(-0.2F));
  graph.backUp(visit(1), WhiteValue(0.4F));
  graph.revertVisits(visit(1));
  graph.prove(visit(1), Outlook::winIn(1), Side::Black);
  graph.backUp(visit(2), WhiteValue(0.7F));

  EXPECT_NEAR(graph.root().mean.expected(), (0.1 + 2 * -0.2 + 0.7) / 4, 1e-6);
}

TEST(Graph, ARootTakesInWhatTranspositionsHaveProven) {
  Graph graph({}, 4, 16);
  const std::array<Action, 2> actions{0, 1};
  const std::array priors{0.5F, 0.5F};
  graph.add(1, Side::White, Value(0), actions, priors);
  graph.prepareRoot();
  const Edge& edge = graph.edges(graph.root())[0];
  const EdgeId first = graph.visit(graph.rootId(), edge);
  const NodeId child = graph.add(2, Side::Black, Value(0), actions, priors);
  graph.link(first, child);
  graph.backUp(std::array{first}, WhiteValue(0.9F));
  graph.prove(std::array{graph.visit(child, *graph.select(child))}, Outlook::lossIn(2),
              Side::White);
  ASSERT_FALSE(edge.outlook.decided());

  graph.prepareRoot();
  EXPECT_EQ(edge.outlook, Outlook::lossIn(4));
  EXPECT_EQ(graph.root().mean, Value(0));
}

TEST(MoveRanking, InPlayAValueOutweighsVisitsIfItRestsOnEnoughOfThem) {
  const auto edge = [](Action action, std::uint32_t visits, float mean) {
    return Edge{.move = PackedMove::of(action, 0.1F),
                .mean = Value(mean),
                .visits = visits,
                .outlook = Outlook::open()};
  };
  const auto chosen = [&](std::uint32_t visits, float mean, RootRule rule = RootRule::Puct) {
    Edge lost = edge(2, 50'000, -1);
    lost.outlook = Outlook::lossIn(9);
    return MoveRanking(std::array{edge(0, 1000, 0.2F), edge(1, visits, mean), lost}, rule)
        .best()
        .action();
  };
  EXPECT_EQ(chosen(200, 0.3F), 1);
  EXPECT_EQ(chosen(200, 0.21F), 0);
  EXPECT_EQ(chosen(50, 0.9F), 0);
  EXPECT_EQ(chosen(200, 0.3F, RootRule::Dirichlet), 0);

  const std::array losing{edge(0, 1000, -0.9F), edge(1, 200, -0.8F)};
  EXPECT_EQ(MoveRanking(losing, RootRule::Puct).best().action(), 0);
}

/// A root with two moves, each visited eight times.
class TwoMoves {
 public:
  TwoMoves(const SearchOptions& options, int lanes, float first, float second)
      : graph_(options, 4, 16, lanes) {
    graph_.add(1, Side::White, Value(0), std::array<Action, 2>{0, 1}, std::array{0.5F, 0.5F});
    graph_.prepareRoot();
    for (int i = 0; i < 8; ++i) {
      graph_.backUp(visit(0), WhiteValue(first));
      graph_.backUp(visit(1), WhiteValue(second));
    }
  }

  Graph& graph() { return graph_; }
  std::array<EdgeId, 1> visit(int move) {
    return {graph_.visit(graph_.rootId(), graph_.edges(graph_.root())[move])};
  }
  auto chosen() { return graph_.select(graph_.rootId()) - graph_.edges(graph_.root()).data(); }

 private:
  Graph graph_;
};

TEST(Graph, AChoiceStandsForItsShareOfVisitsUnlessItLoses) {
  TwoMoves root({.repeatShare = 0.25F}, 1, 0.9F, 0);
  EXPECT_EQ(root.chosen(), 0);
  root.graph().backUp(root.visit(0), WhiteValue(-0.9F));
  EXPECT_EQ(root.chosen(), 0);
  EXPECT_EQ(root.chosen(), 0);
  EXPECT_EQ(root.chosen(), 1);
  root.graph().prove(root.visit(1), Outlook::winIn(1), Side::Black);
  EXPECT_EQ(root.chosen(), 0);
}

TEST(Graph, VisitsInFlightSendOthersElsewhereUntilTheyEnd) {
  TwoMoves root({.repeatShare = 0}, 4, 0.2F, 0.1F);
  const auto answered = root.visit(0);
  const auto blocked = root.visit(0);
  EXPECT_EQ(root.chosen(), 1);
  root.graph().backUp(answered, WhiteValue(0.2F));
  EXPECT_EQ(root.chosen(), 1);
  root.graph().revertVisits(blocked);
  EXPECT_EQ(root.chosen(), 0);
}

TEST(Graph, RecyclingKeepsTheMostVisitedNodesAndTheValuesOfTheOthers) {
  constexpr int kMoves = 40;
  Graph graph({}, 100, 16);
  std::array<Action, kMoves> actions{};
  std::iota(actions.begin(), actions.end(), 0);
  std::array<float, kMoves> priors{};
  priors.fill(1.0F / kMoves);
  graph.add(0, Side::White, Value(0), actions, priors);
  graph.prepareRoot();
  const auto rootEdge = [&](int index) -> const Edge& { return graph.edges(graph.root())[index]; };
  const auto addChild = [&](int index, float value) {
    const EdgeId edge = graph.visit(graph.rootId(), rootEdge(index));
    graph.link(edge, graph.add(index + 1, Side::Black, Value(-value), std::span(actions).first(2),
                               priors));
    const Node& child = graph.node(rootEdge(index).child);
    graph.backUp(std::array{edge}, forWhite(child.mean, child.mover));
  };
  // Move n gets n + 9 visits, all worth 0.5.
  for (int index = 0; index < kMoves; ++index) {
    addChild(index, 0.5F);
    const NodeId child = rootEdge(index).child;
    const Edge& reply = *graph.select(child);
    for (int visit = 0; visit < index + 8; ++visit) {
      graph.backUp(
          std::array{graph.visit(graph.rootId(), rootEdge(index)), graph.visit(child, reply)},
          WhiteValue(0.5F));
    }
  }

  EXPECT_FALSE(graph.recycle({.at = 0}));
  EXPECT_NE(rootEdge(0).child, kNoNode);
  ASSERT_TRUE(graph.recycle({}));
  EXPECT_EQ(graph.node(rootEdge(kMoves - 1).child).visits, kMoves + 8U);
  ASSERT_EQ(rootEdge(0).child, kNoNode);
  addChild(0, -0.5F);
  EXPECT_NEAR(rootEdge(0).mean.expected(), (8 * 0.5 - 0.5) / 9, 1e-6);
}

TEST(Graph, AValueDoesNotDriftOverMillionsOfVisits) {
  Graph graph({}, 4, 16);
  graph.add(1, Side::White, Value(0.3F), std::array<Action, 2>{0, 1}, std::array{0.5F, 0.5F});
  graph.prepareRoot();
  for (int visit = 0; visit < 2'000'000; ++visit) {
    graph.backUp(std::array{graph.visit(graph.rootId(), graph.edges(graph.root())[0])},
                 WhiteValue(0.3F));
  }
  EXPECT_NEAR(graph.root().mean.expected(), 0.3, 1e-6);
}

}  // namespace
}  // namespace btz
