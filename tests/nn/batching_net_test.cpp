#include "nn/batching_net.h"

#include <thread>

#include "base/thread_pool.h"
#include "selfplay/self_play.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// Takes a while over each batch, as a GPU does, and notes the largest.
class SlowNet final : public Net, public Evaluator {
 public:
  explicit SlowNet(std::atomic<std::size_t>& largest) : largest_(largest) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<SlowNet>(largest_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 4; }

  void evaluate(std::span<EvalRequest* const> batch) override {
    largest_ = std::max(largest_.load(), batch.size());
    sleepFor(0.001);
    materialNet(0.3F)->evaluator(1)->evaluate(batch);
  }

 private:
  std::atomic<std::size_t>& largest_;
};

std::string gamesOf(const Net& net, int threads, int batchSize, int games,
                    const Deadline& deadline = {}) {
  const Config config =
      configWith({"game=breakthrough-5x5", "selfplay.simulations=8",
                  "selfplay.games_per_thread=1000", fmt::format("selfplay.batch={}", batchSize)});
  std::vector<SelfPlayer> players =
      makeSelfPlayers(Game(config.game), config.selfPlay, net, threads);
  GameQueue queue(1, 0, games);
  ThreadPool(threads).run([&](int thread) { players[thread].play(net, queue, deadline); });
  return std::string(queue.finished(Game(config.game)).samples.bytes());
}

TEST(BatchingNet, JoinsTheThreadsBatchesAndChangesNoGame) {
  std::atomic<std::size_t> largest = 0;
  const auto net = batchingNet(std::make_shared<SlowNet>(largest));
  EXPECT_EQ(gamesOf(*net, 4, 256, 1024), gamesOf(*materialNet(0.3F), 1, 1, 1024));
  // More than one thread has, and no more than half of all, or nothing could be filled meanwhile.
  EXPECT_THAT(largest.load(), testing::AllOf(testing::Gt(256U), testing::Le(512U)));
}

/// Answers only when it is awaited, as a GPU does, and counts the batches that it has at once.
class DeferringNet final : public Net, public Evaluator {
 public:
  struct Batches {
    int running = 0;
    int most = 0;
  };
  explicit DeferringNet(Batches& batches) : batches_(batches) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<DeferringNet>(batches_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 4; }
  [[nodiscard]] bool isAsynchronous() const override { return true; }

  void evaluate(std::span<EvalRequest* const> batch) override {
    materialNet(0.3F)->evaluator(1)->evaluate(batch);
  }
  void submit(std::span<EvalRequest* const> batch) override {
    batch_ = batch;
    batches_.most = std::max(batches_.most, ++batches_.running);
  }
  void await() override {
    sleepFor(0.0005);
    evaluate(batch_);
    --batches_.running;
  }

 private:
  Batches& batches_;
  std::span<EvalRequest* const> batch_;
};

TEST(BatchingNet, GivesADeviceItsNextBatchBeforeItWaitsForTheLast) {
  DeferringNet::Batches batches;
  EXPECT_EQ(gamesOf(*batchingNet(std::make_shared<DeferringNet>(batches)), 4, 8, 32),
            gamesOf(*materialNet(0.3F), 1, 1, 32));
  EXPECT_EQ(batches.most, 2);
}

TEST(BatchingNet, ANewNetRunsOnTheThreadOfTheOld) {
  std::set<std::thread::id> threads;
  const auto noting = [&](const Position& /*position*/) {
    threads.insert(std::this_thread::get_id());
    return 0.0F;
  };
  const std::array nets{batchingNet(valueNet(noting)), batchingNet(valueNet(noting))};
  for (const auto& net : nets) gamesOf(*net, 2, 4, 2);
  EXPECT_THAT(threads, testing::ElementsAre(testing::Ne(std::this_thread::get_id())));
}

TEST(BatchingNet, NeverWaitsForABatchToFill) {
  const auto net = batchingNet(materialNet(0.3F));
  EXPECT_EQ(gamesOf(*net, 5, 64, 1), gamesOf(*materialNet(0.3F), 1, 1, 1));
}

TEST(BatchingNet, CanBeLeftWithBatchesUnderWay) {
  std::atomic<std::size_t> largest = 0;
  const auto net = batchingNet(std::make_shared<SlowNet>(largest));
  const std::string all = gamesOf(*materialNet(0.3F), 1, 1, 300);
  const std::string some = gamesOf(*net, 3, 4, 300, {.at = now() + 0.1});
  EXPECT_LT(some.size(), all.size());
  EXPECT_TRUE(all.starts_with(some));
}

TEST(BatchingNet, HandsAFailureToThoseWhoWait) {
  const auto failing = [](const Position& /*position*/) -> float {
    throw std::runtime_error("out of device memory");
  };
  EXPECT_THAT([&] { gamesOf(*batchingNet(valueNet(failing)), 3, 4, 20); },
              testing::ThrowsMessage<std::runtime_error>("out of device memory"));
}

}  // namespace
}  // namespace btz
