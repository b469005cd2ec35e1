// Going on from a net, or on another machine.
#include "base/machine.h"
#include "nn/sparse/weights.h"
#include "storage/config_file.h"
#include "tests/train/trainer_fixture.h"

namespace btz {
namespace {

class Continuing : public TrainerTest {
 protected:
  /// The setting that starts from a net of that width and training.
  std::string startOf(int hidden, std::uint64_t games) {
    Model model = randomSparseModel(Game("breakthrough-5x5"), hidden, 4, 1);
    model.trainedGames = games;
    model.build = "another";
    saveModel(folder_ / "start", model);
    return "init_from=" + (folder_ / "start").string();
  }

  /// The first net that is made plays by material at `first`, and all others at `later`.
  void playBy(float first, float later) {
    makeNet_ = [first, later, start = std::optional<Tensors>()](const Model& model) mutable {
      if (!start) start = model.weights;
      return materialNet(model.weights == start ? first : later);
    };
  }

  [[nodiscard]] Config configOf(const std::string& name) const {
    return testSchema().read(run(name).resolvedConfig());
  }

  /// Begins a run as a machine with that many cores would.
  void beginWithCores(int cores, const std::vector<std::string>& settings) {
    Config config = configWith(settings);
    config.threads = cores;
    config.givenKeys.insert("threads");
    testSchema().deriveForItsNet(config);
    RunDirectory directory(run("run").root, config, testSchema());
    const Trainer saving(directory, fakeBackend());
  }
};

TEST_F(Continuing, TheRateFollowsTheTrainingThatTheFileRecordsAndNotItsWidth) {
  const auto rateFrom = [&](const std::string& start) {
    const Config asked = configWith({"game=breakthrough-5x5", "stop.games=600", start});
    return newRunStart(asked, testSchema()).config.learner.rate;
  };
  const double fresh = rateFrom("init_from=");
  EXPECT_EQ(rateFrom(startOf(512, 0)), fresh);
  EXPECT_EQ(rateFrom(startOf(512, 20)), fresh);
  EXPECT_LT(rateFrom(startOf(8, 25'000)), fresh / 20);
}

TEST_F(Continuing, OnlyDefaultWidthsGrowWithTheBudget) {
  const auto widthFrom = [&](int hidden, bool followedBudget, const std::string& setting) {
    const Config asked =
        configWith({"game=breakthrough-5x5", "init_from=" + (folder_ / "start").string(),
                    "stop.games=25000", setting});
    Model model = randomSparseModel(Game(asked.game), hidden, 16, 1);
    model.widthsFollowBudget = followedBudget;
    saveModel(asked.initFrom, model);
    return newRunStart(asked, testSchema()).config.net.hidden;
  };
  EXPECT_EQ(widthFrom(128, true, "seed=1"), configWith({"stop.games=25000"}).net.hidden);
  EXPECT_GT(widthFrom(128, true, "seed=1"), 128);
  EXPECT_EQ(widthFrom(768, true, "seed=1"), 768);
  EXPECT_EQ(widthFrom(128, false, "seed=1"), 128);
  EXPECT_EQ(widthFrom(128, true, "net.hidden=128"), 128);
  EXPECT_EQ(widthFrom(128, true, "net.hidden=384"), 384);
  EXPECT_EQ(widthFrom(128, false, "net.hidden=384"), 384);
  EXPECT_THAT([&] { widthFrom(128, true, "net.hidden=64"); }, isRefused("has net.hidden 128"));
}

TEST_F(Continuing, ANetThatIsWidenedKeepsItsPlanesAndClassesUnlessGivenMoreClasses) {
  Model model = randomSparseModel(Game("breakthrough-5x5").seenWith(2, 2), 128, 16, 1);
  model.widthsFollowBudget = true;
  saveModel(folder_ / "start", model);
  const auto netWith = [&](const std::string& setting) {
    const Config asked = configWith({"game=breakthrough-5x5", "stop.games=25000", setting,
                                     "init_from=" + (folder_ / "start").string()});
    return newRunStart(asked, testSchema()).config.net;
  };
  const Architecture net = netWith("seed=1");
  EXPECT_GT(net.hidden, 128);
  EXPECT_EQ(net.extraPlanes, 2);
  EXPECT_EQ(net.moveClasses, 2);
  EXPECT_EQ(netWith("net.move_classes=4").moveClasses, 4);
  EXPECT_THAT([&] { netWith("net.move_classes=1"); }, isRefused("has net.move_classes 2"));
}

TEST_F(Continuing, ANetRecordsItsGamesOverAllRunsAndStarts) {
  const std::string start = startOf(8, 5000);
  train("run", {start, "gate.mode=off", "stop.games=50"});
  fs::remove(folder_ / "start");
  train("run", {start, "gate.mode=off"});
  EXPECT_EQ(loadModel(run("run").best()).trainedGames, 5100U);
  EXPECT_EQ(loadModel(run("run").snapshot(0)).trainedGames, 5000U);
  EXPECT_EQ(loadModel(run("run").snapshot(3)).trainedGames, 5020U);

  train("unbroken", {startOf(8, 5000), "gate.mode=off"});
  EXPECT_EQ(configOf("run").learner.rate, configOf("unbroken").learner.rate);
}

TEST_F(Continuing, CandidatesThatAreAsGoodPlayButTheStartStaysTheResult) {
  playBy(0.3F, 0.3F);
  const std::vector<std::string> settings{startOf(8, 0), "gate.elo_margin=1000"};
  interruptAtStep(14);
  for (int start = 0; start < 2; ++start, onStep_ = nullptr) {
    train("run", settings);
    EXPECT_TRUE(contentOf(run("run").best()) == contentOf(run("run").snapshot(0)));
    EXPECT_EQ(metrics("run").back()["best_generation"], 0);
    EXPECT_EQ(metrics("run").back()["gate"]["accepted"], true);
  }
  EXPECT_EQ(loadModel(run("run").best()).build, "another");
  EXPECT_FALSE(fs::exists(run("run").recovered()));
}

TEST_F(Continuing, AWeakStartIsReplacedAtOnce) {
  playBy(-0.3F, 0.3F);
  train("run", {startOf(8, 0), "gate.nodes=30", "stop.games=30"});
  EXPECT_EQ(metrics("run")[1]["best_generation"], 2);
  EXPECT_NE(contentOf(run("run").best()), contentOf(run("run").snapshot(0)));
}

TEST_F(Continuing, WhatFollowedTheMachineGoesOnFollowingIt) {
  const std::vector<std::string> settings{"stop.seconds=60", "net.hidden=8", "learner.rate=0.1"};
  beginWithCores(availableCores() + 30, settings);
  const auto valuesOf = [](const Config& config) { return testSchema().values(config); };
  EXPECT_EQ(valuesOf(readRunConfig(run("run"), testSchema()))["learner.batch"],
            valuesOf(configWith(settings))["learner.batch"]);
  EXPECT_EQ(readRunConfig(run("run"), testSchema()).threads, availableCores());
  EXPECT_EQ(readRunConfig(run("run"), testSchema()).learner.rate, 0.1);

  std::string edited = contentOf(run("run").config());
  edited.insert(edited.find("threads: ") + 9, "1");
  writeAtomically(run("run").config(), edited);
  EXPECT_GT(readRunConfig(run("run"), testSchema()).threads, availableCores() + 30);
}

TEST_F(Continuing, ARepeatableRunKeepsItsThreads) {
  const std::vector<std::string> settings{"stop.games=100", "net.hidden=8"};
  beginWithCores(availableCores() + 1, settings);
  const std::string before = contentOf(run("run").config());
  for (const Config& asked : {configWith(settings), readRunConfig(run("run"), testSchema())}) {
    const RunDirectory resumed(run("run").root, asked, testSchema());
    EXPECT_EQ(resumed.config().threads, availableCores() + 1);
    EXPECT_EQ(contentOf(run("run").config()), before);
  }
}

TEST_F(Continuing, ALimitOnGenerationsEndsTheRunThereHoweverOftenItIsStopped) {
  const std::vector<std::string> settings{"stop.games=0", "stop.generations=6"};
  interruptAtStep(8);
  EXPECT_FALSE(train("run", settings));
  onStep_ = nullptr;
  for (const char* name : {"run", "run", "unbroken"}) EXPECT_TRUE(train(name, settings));
  EXPECT_EQ(metrics("run").size(), 6U);
  EXPECT_EQ(metrics("run").back()["games"], 60);
  EXPECT_EQ(metrics("run"), metrics("unbroken"));
  EXPECT_TRUE(fs::exists(run("run").snapshot(6)));
}

TEST_F(Continuing, ARunOutgrowsOnlyWidthsThatNobodyChose) {
  const auto widthAfter = [&](const std::string& first, const std::vector<std::string>& later) {
    fs::remove_all(run("run").root);
    train("run", {first});
    // A start in between must not pin them.
    train("run", {first});
    const Config asked = readRunConfig(run("run"), testSchema(), later);
    return resumedRunStart(run("run"), asked, testSchema()).value().config.net.hidden;
  };
  EXPECT_EQ(widthAfter("seed=1", {}), 128);
  EXPECT_EQ(widthAfter("seed=1", {"stop.games=300"}), 128);
  EXPECT_EQ(widthAfter("seed=1", {"stop.games=300000"}),
            configWith({"stop.games=300000"}).net.hidden);
  EXPECT_GT(configWith({"stop.games=300000"}).net.hidden, 128);
  EXPECT_EQ(widthAfter("net.hidden=128", {"stop.games=300000"}), 128);
  EXPECT_EQ(widthAfter("net.hidden=128", {"stop.games=300000", "net.hidden=auto"}), 128);
  EXPECT_THAT([&] { widthAfter("seed=1", {"net.hidden=256"}); }, isRefused("or branch it"));
}

}  // namespace
}  // namespace btz
