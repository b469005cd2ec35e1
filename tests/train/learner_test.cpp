#include "train/learner.h"

#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Learner, ALargeStepIsTakenInSlicesAndDroppedAtTheDeadline) {
  class CountingLearner final : public Learner {
   public:
    using Learner::Learner;
    Losses addGradient(int /*replica*/, const TrainingBatch& slice, double share) override {
      samples += slice.size();
      stop = ++slices == stopAtSlice;
      return {{"one", share * spec().options.batch / slice.size()}};
    }
    void applyGradient(std::uint64_t /*step*/, double /*rate*/, ForkJoin& /*threads*/) override {}
    Validation validate(const TrainingBatch& /*batch*/) override { return {}; }
    [[nodiscard]] Model averaged() const override { return {.game = spec().game}; }
    void startFrom(const Model& /*model*/) override {}
    [[nodiscard]] Tensors state() const override { return {}; }
    void restore(const Tensors& /*state*/) override {}

    int samples = 0;
    int slices = 0;
    int stopAtSlice = 0;
    std::atomic<bool> stop = false;
  };
  const Config config = configWith({"net.hidden=4096", "learner.batch=20001", "learner.replicas=3",
                                    "learner.max_steps=1", "buffer.max_reuse=1000"});
  const Game game(config.game);
  SampleBlock samples(game);
  for (const Position& position : randomPositions(game, 1)) samples.add({.position = position});
  ReplayBuffer buffer(config.buffer);
  buffer.add(std::move(samples));

  CountingLearner learner(cpuSpec(config, fakeBackend().families));
  const RunTotals totals;
  const GenerationPlan plan{.totals = totals, .deadline = {.flag = &learner.stop}};
  ForkJoin alone;
  EXPECT_NEAR(learner.train(plan, buffer, alone).stats.losses.at("one"), 1, 1e-9);
  EXPECT_EQ(learner.samples, 20001);
  ASSERT_GT(learner.slices, 4);

  learner.stopAtSlice = learner.slices + 2;
  const TrainStats cut = learner.train(plan, buffer, alone).stats;
  EXPECT_EQ(learner.slices, learner.stopAtSlice);
  EXPECT_EQ(cut.steps, 0U);
  EXPECT_TRUE(cut.cutShort);
}

}  // namespace
}  // namespace btz
