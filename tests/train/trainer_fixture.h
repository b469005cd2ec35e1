#pragma once

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "storage/run_directory.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "train/trainer.h"

namespace btz {

class TrainerTest : public testing::Test {
 protected:
  /// Ten generations of ten games, and one more to learn from the last.
  bool train(const std::string& name, const std::vector<std::string>& changes = {}) {
    std::vector<std::string> settings{"game=breakthrough-5x5",  "threads=2",
                                      "stop.games=100",         "selfplay.games_per_thread=5",
                                      "selfplay.simulations=8", "learner.batch=16",
                                      "learner.max_steps=3",    "buffer.min_window=200",
                                      "gate.games=20",          "checkpoint.seconds=0",
                                      "learner.replicas=3"};
    settings.insert(settings.end(), changes.begin(), changes.end());
    const Config config = configWith(settings);
    RunDirectory directory(folder_ / name, config, testSchema());
    interrupt_ = false;
    Backend backend = fakeBackend(onStep_);
    if (makeNet_) {
      static const std::array kPlayedByTheBackend{Family{"sparse", nullptr}};
      backend.families = kPlayedByTheBackend;
      backend.makeTorchNet = [&](const Model& model, const auto& /*options*/) {
        return makeNet_(model);
      };
    }
    return Trainer(directory, backend).train(interrupt_);
  }

  void interruptAtStep(std::uint64_t wanted) {
    onStep_ = [this, wanted](std::uint64_t step) { interrupt_ = interrupt_ || step == wanted; };
  }

  /// The run's metrics, without the times.
  [[nodiscard]] std::vector<nlohmann::json> metrics(const std::string& name) const {
    std::vector<nlohmann::json> lines;
    for (const std::string& text : words(contentOf(run(name).metrics()))) {
      const nlohmann::json line = nlohmann::json::parse(text);
      nlohmann::json& timeless = lines.emplace_back();
      for (const auto& item : line.items()) {
        if (!item.key().ends_with("seconds")) timeless[item.key()] = item.value();
      }
    }
    return lines;
  }

  [[nodiscard]] RunLayout run(const std::string& name) const { return {folder_ / name}; }

  void expectSameAsAnUnbrokenRun(const std::string& name) {
    onStep_ = nullptr;
    EXPECT_TRUE(train(name));
    train("unbroken");
    EXPECT_EQ(metrics(name), metrics("unbroken"));
    EXPECT_EQ(contentOf(run(name).best()), contentOf(run("unbroken").best()));
  }

  TemporaryFolder folder_;
  std::atomic<bool> interrupt_ = false;
  std::function<void(std::uint64_t)> onStep_;
  MakeNet makeNet_;
};

}  // namespace btz
