#include <cstdlib>

#include "base/system/text_file.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "train/budget.h"
#include "train/config/memory_estimate.h"

namespace btz {
namespace {

auto parsing(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  return [=] { return testSchema().parse(decodeText(yaml), "mine.yaml", overrides); };
}

std::string resolved(const std::string& yaml) { return testSchema().toYaml(parsing(yaml)()); }

TEST(Config, OverridesBeatTheFileWhichBeatsTheDefaults) {
  const Config config =
      parsing("seed: 5\nstop:\n  games: 7\n", {"stop.games=8", "Stop.Games = 9"})();
  EXPECT_EQ(config.seed, 5U);
  EXPECT_EQ(config.stop.games, 9U);
  EXPECT_EQ(config.gate.mode, GateMode::Sprt);
  EXPECT_GE(config.threads, 1);
}

TEST(Config, OpeningsAreLongerOnLargerBoardsInAnyGame) {
  const auto plies = [](const char* game) { return configWith({game}).selfPlay.openingPlies; };
  EXPECT_EQ(plies("game=breakthrough-5x5"), 12);
  EXPECT_EQ(plies("game=breakthrough"), 12);
  EXPECT_GT(plies("game=sidewinder-5"), 12);
  EXPECT_EQ(plies("game=breakthrough-10x10"), 40);
}

TEST(Config, TheResolvedFormReadsBackUnchanged) {
  const std::string yaml =
      resolved("gate: {mode: off}\nlearner.rate: 1e-5\nseed: 1e15\nsearch.exploration: 1.1");
  EXPECT_THAT(yaml, testing::HasSubstr("gate:\n  mode: 'off'\n"));
  // YAML 1.1 needs the point, as it needs the quotes above.
  EXPECT_THAT(yaml, testing::HasSubstr("  rate: 1.0e-05\n"));
  EXPECT_EQ(resolved(yaml), yaml);
}

TEST(Config, TheDeviceIsChosenBeforeWhatFollowsFromIt) {
  const ConfigSchema withGpu(fakeBackend().families, [](Device /*wish*/) { return Device::Cuda; });
  const auto resolvedThere = [&](const std::string& yaml) {
    return withGpu.toYaml(
        withGpu.parse("workers.cores: 64\nstop.seconds: 600\n" + yaml, "gpu.yaml"));
  };
  EXPECT_EQ(resolvedThere("net.family: resnet"), resolvedThere("net.family: resnet\ndevice: cuda"));
  EXPECT_THAT(resolvedThere("net.family: resnet"), testing::HasSubstr("channels: 32"));
  EXPECT_EQ(resolvedThere("net.family: sparse"), resolvedThere("net.family: sparse\ndevice: cpu"));
}

TEST(Config, ReadsAFileAsPeopleSaveAndTypeIt) {
  const std::string clean = "game: dualthru\nstop:\n  games: 1000000\nbuffer:\n  mirror: false\n";
  std::string utf16 = "\xff\xfe";
  for (const char letter : clean) utf16 += {letter, '\0'};
  for (const std::string& yaml : std::vector<std::string>{
           utf16, "\xef\xbb\xbf" + clean, "# caf\xe9\n---\n" + clean + "---\n",
           "Game: DualThru  \r\nstop:\r\n  games: 1e6\r\nbuffer:\r\n  mirror: No\r\nnet:\r\n",
           "game:\u00a0dualthru\rstop:\r\u00a0\u00a0games: 1000000\rbuffer.mirror: off\r",
           "game: 'dualthru'\nstop.games: 1_000_000\nbuffer: {mirror: False}"}) {
    EXPECT_EQ(resolved(yaml), resolved(clean)) << yaml;
  }
}

TEST(Config, ARenamedKeyIsReadByItsFormerNameToo) {
  const std::string current = resolved("gate.fallback: false");
  EXPECT_NE(current, resolved(""));
  EXPECT_EQ(resolved("gate:\n  Anchor: false"), current);
  EXPECT_EQ(testSchema().toYaml(parsing("", {"gate.anchor=false"})()), current);
  EXPECT_THAT(parsing("gate.anchor: true\ngate.fallback: false"), isRefused("given twice"));
}

TEST(Config, AFaultIsRefusedWithItsFileLineAndCause) {
  for (
      const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
          {"seed: 1\nselfplay:\n  simulation: 3",
           R"(mine.yaml:3: unknown key "selfplay.simulation" (did you mean "selfplay.simulations"?))"},
          {"stop:\nseconds: 3",
           R"(mine.yaml:2: unknown key "seconds" (did you mean "stop.seconds"?))"},
          {"leaner:\n  rate: 1", R"((did you mean "learner"?))"},
          {"threads: many",
           R"(mine.yaml:1: threads must be a whole number from 0 to 1024, not "many")"},
          {"threads: 1.5", "whole number"},
          {"stop:\n  games: -1", "mine.yaml:2: stop.games must be"},
          {"learner: {rate: .nan}", "learner.rate must be a number"},
          {"learner:\n  rate: 0,003", "without commas"},
          {"gate: {mode: sometimes}", "one of sprt, fixed, off"},
          {"game: breakthrough-1x1", "mine.yaml:1: a 1x1 board"},
          {"seed:", "has no value"},
          {"seed: [1, 2]", "a list"},
          {"stop: 60", "its keys are stop.seconds, stop.games"},
          {"seed: 1\nthreads: 1\nseed: 2", "mine.yaml:3: seed is given twice, here and on line 1"},
          {"stop:\n\tseconds: 1", "mine.yaml:2:"},
          {"seed: 1\n---\nseed: 2", "one YAML document"},
          {"seed = 1", "key: value"},
          {",seed: 1", "mine.yaml:1: this is not valid YAML"},
          {"{seed: 1},\n", "mine.yaml:1: this is not valid YAML"},
          {"seed: " + std::string(100'000, '['), "mine.yaml"}}) {
    EXPECT_THAT(parsing(yaml), isRefused(message));
  }
  EXPECT_THAT(parsing("", {"seed"}), isRefused("KEY=VALUE"));
  EXPECT_THAT(parsing("", {"sead=1"}), isRefused(R"(--set "sead=1": unknown key)"));
}

TEST(Config, AutoFollowsTheBudgetUnlessItIsPinned) {
  const auto hidden = [](const std::string& yaml, const std::vector<std::string>& overrides = {}) {
    return parsing("threads: 2\n" + yaml, overrides)().net.hidden;
  };
  EXPECT_LT(hidden("stop.seconds: 60"), hidden("stop.seconds: 6000"));
  EXPECT_LT(hidden("stop.games: 1e4"), hidden("stop.games: 1e7"));
  EXPECT_EQ(hidden("stop.seconds: 6000", {"threads=1"}), hidden("stop.seconds: 3000"));
  EXPECT_EQ(hidden("stop: {seconds: 60, games: 1e9}"), hidden("stop.seconds: 60"));
  EXPECT_EQ(hidden("stop.seconds: 6000\nnet.hidden: 5"), 5);
  EXPECT_EQ(hidden("stop.seconds: 60\nnet.hidden: 5", {"net.hidden=Auto"}),
            hidden("stop.seconds: 60"));
  EXPECT_THAT(parsing("seed: auto"), isRefused("seed must be"));
  for (const char* extreme :
       {"stop.seconds: 1e-9", "stop.games: 1", "stop.seconds: 1e9\nthreads: 1024", ""}) {
    EXPECT_NO_THROW(parsing(extreme)()) << extreme;
  }
}

TEST(Config, TheLearnerFollowsTheCores) {
  for (const int threads : {2, 4, 16, 64}) {
    const Config config = parsing(fmt::format("{{threads: {}, stop.seconds: 600}}", threads))();
    EXPECT_GE(2 * config.learner.replicas, threads);
    EXPECT_LE(config.learner.replicas, threads);
    // A game with its restarts has under 200 positions.
    EXPECT_GE(config.learner.maxSteps * config.learner.batch,
              config.buffer.maxReuse * 200 * config.selfPlay.gamesPerThread * threads);
  }
  EXPECT_EQ(parsing("{threads: 2, stop.seconds: 600, buffer.max_reuse: 8}")().learner.replicas, 2);
  const auto inGames = [](int threads) {
    const Config config = parsing(fmt::format("{{threads: {}, stop.games: 1e5}}", threads))();
    return std::tuple(config.learner.batch, config.learner.replicas, config.learner.rate);
  };
  EXPECT_EQ(inGames(4), inGames(64));
}

TEST(Config, WorkersCoresCountAsFarAsTheLearnerKeepsUpAndThenLengthenTheSearch) {
  const auto with = [](int threads, int workers) {
    return parsing(fmt::format("{{device: cpu, stop.seconds: 600, threads: {}, workers.cores: {}}}",
                               threads, workers))();
  };
  EXPECT_GT(with(8, 8).net.hidden, with(8, 0).net.hidden);
  EXPECT_EQ(with(8, 8).net.hidden, with(16, 0).net.hidden);
  EXPECT_EQ(with(8, 8).selfPlay.simulations, with(16, 0).selfPlay.simulations);
  EXPECT_EQ(with(8, 32).net.hidden, with(8, 8).net.hidden);
  EXPECT_NEAR(with(8, 32).selfPlay.simulations, 4 * with(8, 8).selfPlay.simulations, 16);
  EXPECT_EQ(with(2, 2).learner.replicas, 2);
}

TEST(Config, APathReadsBackFromTheResolvedFormAsItWasGiven) {
  for (const std::string path : {"Bob's r\u00e9seau: #1", "C:\\runs\\new", "~", "[a]"}) {
    const std::string yaml = testSchema().toYaml(parsing("", {"init_from=" + path})());
    EXPECT_EQ(parsing(yaml)().initFrom, path);
  }
}

TEST(Config, WhatIsNotUtf8IsRefusedOutsideComments) {
  EXPECT_THAT(parsing("init_from: r\xe9seau"), isRefused("not UTF-8"));
  for (const char* yaml : {"seed:\xa0"
                           "1",
                           "stop:\n\xa0\xa0games: 1",
                           "game: \x93"
                           "dualthru\x94"})
    EXPECT_THAT(parsing(yaml), isRefused("save the file as UTF-8")) << yaml;
  EXPECT_THAT(parsing("", {"init_from=caf\xe9"}), isRefused("not UTF-8"));
}

TEST(Config, APathThatTheResolvedFormWouldChangeIsRefused) {
  EXPECT_THAT(parsing(R"(init_from: "runs\new")"),
              isRefused("mine.yaml:1: \"runs?ew\" has a control"));
  EXPECT_THAT(parsing(R"(init_from: "a\0b")"), isRefused("control character"));
  EXPECT_THAT(parsing("", {"init_from=my\u00a0run"}), isRefused("no-break space"));
}

TEST(Config, ARunThatWouldOutgrowTheMachineIsRefusedByItsLargestPart) {
  const auto within8Gigabytes = [](const std::string& yaml) {
    return [=] {
      const Config config = parsing(yaml)();
      requireRoom(config, familyOf(fakeBackend().families, config.net), 8e9);
    };
  };
  EXPECT_NO_THROW(within8Gigabytes("threads: 64")());
  EXPECT_THAT(within8Gigabytes("buffer.capacity: 2e8"),
              isRefused("there are 8.0; lower buffer.capacity"));
  EXPECT_THAT(within8Gigabytes("selfplay.simulations: 1e5\nthreads: 64"),
              isRefused("lower selfplay.simulations"));
  EXPECT_THAT(
      within8Gigabytes("net: {family: resnet, blocks: 40, channels: 512}\nlearner.batch: 8"),
      isRefused("net.blocks, net.channels, learner.batch"));
  // Such a batch is taken in slices.
  EXPECT_NO_THROW(
      within8Gigabytes("net: {family: resnet, blocks: 20, channels: 64}\nlearner.batch: 6e4")());
}

TEST(Config, EveryShippedOneLoadsWithItsGateOnAndABudget) {
  int shipped = 0;
  for (const auto& entry : fs::directory_iterator(sourceFile("configs"))) {
    const Config config = testSchema().parse(contentOf(entry.path()), entry.path().string());
    EXPECT_NE(config.gate.mode, GateMode::Off) << entry.path();
    EXPECT_FALSE(config.stop.isUnlimited()) << entry.path();
    ++shipped;
  }
  EXPECT_GE(shipped, 6);
}

TEST(Config, TheRecipesThatKnowOnlyTheRulesAreGivenNothingElse) {
  for (const char* name : {"alphazero", "rules-only"}) {
    const Config config = testSchema().parse(findConfig(name));
    EXPECT_FALSE(config.selfPlay.search.lookAhead) << name;
    EXPECT_FALSE(config.learner.derivedPlanes) << name;
    EXPECT_EQ(config.net.moveClasses, 1) << name;
  }
}

TEST(Config, ABudgetInGenerationsCountsAsTheirGames) {
  const Config counted =
      configWith({"stop.generations=500", "selfplay.games_per_thread=300", "threads=2"});
  const Config inGames = configWith({"stop.games=300000", "threads=2"});
  EXPECT_EQ(counted.net.hidden, inGames.net.hidden);
  EXPECT_EQ(counted.learner.rate, inGames.learner.rate);
  EXPECT_TRUE(counted.isRepeatable());
  EXPECT_EQ(configWith({"stop.generations=5"}).selfPlay.gamesPerThread,
            configWith({"stop.generations=5000"}).selfPlay.gamesPerThread);
}

TEST(Config, TheReferencePageIsCurrent) {
  const fs::path path = sourceFile("docs/configuration.md");
  const std::string page = contentOf(path);
  const std::string current = page.substr(0, page.find("| Key |")) + testSchema().reference();
  if (std::getenv("BTZERO_UPDATE_DOCS") != nullptr) writeAtomically(path, current);
  EXPECT_EQ(page, current) << "BTZERO_UPDATE_DOCS=1 scripts/test -R Reference rewrites the page";
}

TEST(Schedule, WarmsUpHoldsAndFalls) {
  const auto rate = [](const std::string& schedule, std::uint64_t step, double spent) {
    const Config config =
        configWith({"learner.rate=1", "learner.warmup_steps=10", "learner.decay_from=0.4",
                    "learner.final_rate=0.2", "learner.schedule=" + schedule});
    return learningRate(config.learner, step, spent);
  };
  EXPECT_DOUBLE_EQ(rate("linear", 1, 0), 0.1);
  EXPECT_DOUBLE_EQ(rate("linear", 99, 0.4), 1);
  EXPECT_DOUBLE_EQ(rate("linear", 99, 0.6), 1 - 0.8 / 3);
  EXPECT_DOUBLE_EQ(rate("cosine", 99, 0.6), 0.8);
  EXPECT_DOUBLE_EQ(rate("cosine", 99, 1), 0.2);
  EXPECT_DOUBLE_EQ(rate("step", 99, 0.39), 1);
  EXPECT_DOUBLE_EQ(rate("step", 99, 0.4), std::sqrt(0.2));
  EXPECT_DOUBLE_EQ(rate("step", 99, 0.69), std::sqrt(0.2));
  EXPECT_DOUBLE_EQ(rate("step", 99, 0.71), 0.2);
  EXPECT_DOUBLE_EQ(rate("step", 99, 1), 0.2);
  EXPECT_DOUBLE_EQ(rate("constant", 99, 1), 1);
}

TEST(Budget, FollowsTheNearerLimitAndLeavesTimeForTheLastGate) {
  const Budget budget({.seconds = 100, .games = 1000}, 40, 5000);
  const std::atomic<bool> interrupt = false;
  EXPECT_DOUBLE_EQ(budget.plan({.seconds = 40, .games = 100}, interrupt).shareSpent, 0.4);
  EXPECT_DOUBLE_EQ(budget.plan({.seconds = 40, .games = 900}, interrupt).shareSpent, 0.9);
  EXPECT_EQ(budget.gamesLeft({.games = 1200}), 0U);
  EXPECT_THAT(budget.end(), testing::AllOf(testing::Gt(5059), testing::Lt(5060)));
  EXPECT_LT(budget.plan({.slowGateSeconds = 8}, interrupt).deadline.at, budget.end() - 8);
  EXPECT_GT(budget.plan({.slowGateSeconds = 500}, interrupt).deadline.at, 5029)
      << "one slow gate must not block a run";
  EXPECT_EQ(Budget({}, 40, 5000).plan({}, interrupt).deadline.at, kForever);
}

}  // namespace
}  // namespace btz
