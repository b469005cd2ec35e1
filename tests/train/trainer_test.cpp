#include "nn/sparse/weights.h"
#include "tests/train/trainer_fixture.h"

namespace btz {
namespace {

TEST_F(TrainerTest, PlaysItsBudgetExactlyAndGatesTheLastCandidate) {
  train("run", {"stop.games=95", "gate.every=4"});
  std::vector<int> gated;
  for (const auto& line : metrics("run")) {
    if (line.contains("gate")) gated.push_back(line["generation"]);
  }
  EXPECT_THAT(gated, testing::ElementsAre(4, 8, 11));
  EXPECT_EQ(metrics("run").back()["games"], 95);
  EXPECT_THAT(generationsIn(run("run").snapshots()), testing::ElementsAre(0, 1, 2, 3, 4, 6, 8, 11));
  EXPECT_THAT(generationsIn(run("run").checkpoints()), testing::ElementsAre(10, 11));
}

TEST_F(TrainerTest, KeepsReuseUnderItsCap) {
  train("run", {"learner.max_steps=1000", "buffer.max_reuse=2"});
  EXPECT_THAT(metrics("run").back()["reuse"].get<double>(),
              testing::AllOf(testing::Gt(1.95), testing::Le(2)));
}

TEST_F(TrainerTest, ASpoiledCandidateNeverTakesOverUnlessTheGateIsOff) {
  int netsMade = 0;
  makeNet_ = [&](const Model& /*model*/) { return materialNet(netsMade++ == 0 ? 0.3F : -0.3F); };
  train("gated", {"gate.nodes=30"});
  EXPECT_EQ(metrics("gated").back()["gate"]["accepted"], false);
  EXPECT_EQ(contentOf(run("gated").best()),
            contentOf(findModel(run("gated").root.string() + "@0")));

  train("open", {"gate.mode=off"});
  EXPECT_FALSE(metrics("open").back().contains("gate"));
  EXPECT_EQ(metrics("open").back()["best_generation"], 11);
}

TEST_F(TrainerTest, TheFallbackLastsAcrossARestartAndTakesOverFromAWeakerNet) {
  // Only the first net is good.
  std::optional<Tensors> first;
  makeNet_ = [&](const Model& model) {
    if (!first) first = model.weights;
    return materialNet(model.weights == first ? 0.3F : -0.3F);
  };
  train("run", {"gate.mode=off"});
  ASSERT_NE(loadModel(run("run").best()).weights, first);
  // The budget is spent, so there is no new candidate.
  train("run", {"gate.nodes=30"});
  EXPECT_EQ(metrics("run").back()["anchor"]["verdict"], -1);
  EXPECT_EQ(loadModel(run("run").best()).weights, first);
}

TEST_F(TrainerTest, HowManyThreadsLearnChangesNothing) {
  train("run", {"threads=5", "selfplay.games_per_thread=2", "learner.threads=4"});
  train("other", {"threads=1", "selfplay.games_per_thread=10"});
  EXPECT_EQ(metrics("run"), metrics("other"));
  EXPECT_EQ(contentOf(run("run").best()), contentOf(run("other").best()));
}

}  // namespace
}  // namespace btz
