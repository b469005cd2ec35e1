#include <set>

#include "nn/sparse/weights.h"
#include "storage/checkpoint.h"
#include "storage/config_file.h"
#include "tests/train/trainer_fixture.h"

namespace btz {
namespace {

TEST_F(TrainerTest, AnInterruptedRunResumesExactly) {
  for (const int step : {1, 8, 30}) {
    interruptAtStep(step);
    EXPECT_FALSE(train("run", {"checkpoint.seconds=1000"}));
    EXPECT_EQ(metrics("run").back()["steps"], (step - 1) / 3 * 3);
  }
  expectSameAsAnUnbrokenRun("run");
}

TEST_F(TrainerTest, AFailureInTheLearnerLeavesARunThatResumes) {
  onStep_ = [](std::uint64_t step) {
    if (step == 14) throw Divergence();
  };
  EXPECT_THROW(train("run", {"checkpoint.seconds=1000"}), Divergence);
  EXPECT_THAT(generationsIn(run("run").checkpoints()), testing::ElementsAre(0, 5));
  expectSameAsAnUnbrokenRun("run");
}

TEST_F(TrainerTest, ADamagedCheckpointGivesWayToTheOneBefore) {
  interruptAtStep(14);
  train("run");
  fs::resize_file(run("run").checkpoint(5), 1000);
  expectSameAsAnUnbrokenRun("run");
}

TEST_F(TrainerTest, ACheckpointWithAnImpossibleCountGivesWayToo) {
  interruptAtStep(14);
  train("run");
  const fs::path path = run("run").checkpoint(5);
  const TensorFile sound = readSafetensors(path);
  for (const char* count : {"/games", "/chunks/0/1"}) {
    for (const double impossible : {-1.0, 2.5, 1e30}) {
      TensorFile file = sound;
      auto totals = nlohmann::json::parse(file.metadata.at("run"));
      totals.at(nlohmann::json::json_pointer(count)) = impossible;
      file.metadata["run"] = totals.dump();
      writeSafetensors(path, file);
      EXPECT_THAT([&] { readCheckpoint(path); }, isRefused(path.string())) << count;
    }
  }
  expectSameAsAnUnbrokenRun("run");
}

TEST_F(TrainerTest, GoingBackToAnEarlierCheckpointLosesNoNetAndNoMetrics) {
  for (const bool deleted : {true, false}) {
    const std::string name = deleted ? "deleted" : "cut";
    train(name, {"gate.mode=off", "checkpoint.seconds=1000"});
    std::set<std::string> nets{contentOf(run(name).best()), contentOf(run(name).metrics())};
    for (const auto& entry : fs::directory_iterator(run(name).snapshots()))
      nets.insert(contentOf(entry));
    ASSERT_GT(nets.size(), 5U);
    fs::resize_file(run(name).checkpoint(11), 1000);
    if (deleted) fs::remove(run(name).checkpoint(11));

    train(name, {"gate.mode=off", "stop.games=10", "learner.rate=0.5"});
    for (const auto& entry : fs::recursive_directory_iterator(run(name).root)) {
      if (entry.is_regular_file()) nets.erase(contentOf(entry));
    }
    EXPECT_EQ(nets.size(), 0U);
    EXPECT_THAT(generationsIn(run(name).snapshots()), testing::ElementsAre(0, 1, 2));
  }
}

TEST_F(TrainerTest, ANetThatTheUserPutInThePlaceOfTheBestIsKept) {
  train("run");
  train("run");
  EXPECT_FALSE(fs::exists(run("run").recovered()));
  const Model own = randomSparseModel(Game("breakthrough-5x5"), 8, 4, 123'456);
  saveModel(run("run").best(), own);
  train("run");
  EXPECT_EQ(loadModel(*fs::directory_iterator(run("run").recovered())).weights, own.weights);
}

TEST_F(TrainerTest, DeletesOnlyWhatItWrote) {
  train("run");
  const fs::path root = run("run").root;
  const std::array theirs{"checkpoints/000011.bak", "checkpoints/11.safetensors",
                          "replay/1.txt",           "replay/1-2.samples",
                          "replay/film.partial",    "snapshots/000020.txt",
                          "notes.0123abcd.partial", "recovered/mine.partial"};
  fs::create_directory(root / "recovered");
  const std::array ours{"best.safetensors.partial",
                        "checkpoints/000012.safetensors.0123abcd.partial",
                        "workers/bulletin.json.0123abcd.partial"};
  for (const char* name : theirs) writeAtomically(root / name, "x");
  for (const char* name : ours) writeAtomically(root / name, "x");
  train("run", {"stop.games=130"});
  for (const char* name : theirs) EXPECT_TRUE(fs::exists(root / name)) << name;
  for (const char* name : ours) EXPECT_FALSE(fs::exists(root / name)) << name;
}

TEST_F(TrainerTest, ACutMarkerOrLineOfMetricsIsMended) {
  train("run");
  const std::string marker = contentOf(run("run").marker());
  for (std::size_t size = 0; size < marker.size() - 1; size += 3) {
    fs::resize_file(run("run").marker(), size);
    train("run");
    EXPECT_EQ(contentOf(run("run").marker()), marker);
  }
  fs::resize_file(run("run").metrics(), fs::file_size(run("run").metrics()) - 20);
  train("run", {"stop.games=110"});
  std::vector<int> generations;
  for (const auto& line : metrics("run")) generations.push_back(line["generation"]);
  EXPECT_THAT(generations, testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13));
  fs::remove(run("run").marker());
  EXPECT_THAT([&] { train("run"); }, isRefused("btzero-run is missing"));
}

TEST_F(TrainerTest, AnEditedConfigStaysTheUsersUntilItIsDeleted) {
  const auto gamesInUse = [&] { return testSchema().read(run("run").resolvedConfig()).stop.games; };
  train("run");
  // Neither a start that adds no generation, nor a lost checkpoint, looks like an edit.
  train("run", {"stop.games=90"});
  fs::remove(run("run").checkpoint(11));
  train("run", {"stop.games=110"});
  std::string edited = contentOf(run("run").config());
  ASSERT_THAT(edited, testing::HasSubstr("games: 110"));

  edited.replace(edited.find("games: 110"), 10, "games: 111");
  writeAtomically(run("run").config(), edited);
  for (const std::uint64_t games : {111, 111, 120}) {
    train("run", {fmt::format("stop.games={}", games)});
    EXPECT_EQ(contentOf(run("run").config()), edited);
    EXPECT_EQ(gamesInUse(), games);
  }
  fs::remove(run("run").config());
  train("run");
  EXPECT_EQ(contentOf(run("run").config()), contentOf(run("run").resolvedConfig()));
  EXPECT_EQ(gamesInUse(), 100U);
}

TEST_F(TrainerTest, ARunThatWasStoredBeforeAKeyWasRenamedResumesWithItsValue) {
  train("run", {"gate.fallback=false"});
  const RunLayout own = run("run");
  Checkpoint checkpoint = readCheckpoint(own.checkpoint(11));
  const std::string current = checkpoint.config;
  checkpoint.config.replace(current.find("fallback:"), 8, "anchor");
  writeCheckpoint(own.checkpoint(11), checkpoint);
  writeAtomically(own.config(), checkpoint.config);
  writeAtomically(own.resolvedConfig(), checkpoint.config);

  const RunDirectory resumed(own.root, readRunConfig(own, testSchema()), testSchema());
  EXPECT_EQ(resumed.startGeneration(), 11U);
  EXPECT_TRUE(resumed.start().changes.empty());
  EXPECT_EQ(contentOf(own.config()), current);
}

TEST_F(TrainerTest, DamagedSamplesDoNotCostTheRun) {
  interruptAtStep(14);
  train("run");
  for (const auto& chunk : fs::directory_iterator(run("run").replay())) fs::resize_file(chunk, 30);
  onStep_ = nullptr;
  EXPECT_TRUE(train("run"));
  EXPECT_EQ(metrics("run").back()["games"], 100);
}

TEST_F(TrainerTest, AFinishedRunStaysAsItIsUntilItsBudgetIsRaised) {
  train("run");
  const std::string finished = contentOf(run("run").metrics());
  train("run");
  EXPECT_EQ(contentOf(run("run").metrics()), finished);
  train("run", {"stop.games=130"});
  EXPECT_THAT(contentOf(run("run").metrics()), testing::StartsWith(finished));
  EXPECT_EQ(metrics("run").back()["games"], 130);
}

TEST_F(TrainerTest, NeverStartsOverSilently) {
  train("run");
  const std::string config = contentOf(run("run").config());
  EXPECT_THAT([&] { train("run", {"seed=2"}); }, isRefused("seed 1"));
  EXPECT_THAT([&] { train("run", {"game=dualthru"}); }, isRefused("game dualthru"));
  EXPECT_THAT([&] { train("run", {"net.hidden=5"}); }, isRefused("net.hidden 5"));
  EXPECT_EQ(contentOf(run("run").config()), config);
  const std::string history = contentOf(run("run").metrics());
  for (const fs::path& lost :
       {run("run").checkpoints(), run("run").best(), run("run").snapshots()}) {
    fs::remove_all(lost);
    EXPECT_THAT([&] { train("run"); }, isRefused("no sound checkpoint")) << lost;
  }
  EXPECT_EQ(contentOf(run("run").metrics()), history);
  writeAtomically(run("run").marker(), "btzero run, format 3\n");
  EXPECT_THAT([&] { train("run"); }, isRefused("newer"));
}

TEST_F(TrainerTest, StaysOutOfAFolderThatIsTaken) {
  fs::create_directory(folder_ / "thesis");
  writeAtomically(folder_ / "thesis/config.yaml", "mine");
  EXPECT_THAT([&] { train("thesis"); }, isRefused("holds no btzero run"));
  EXPECT_THAT([&] { train("thesis/config.yaml"); }, isRefused("is a file"));
  EXPECT_EQ(contentOf(folder_ / "thesis/config.yaml"), "mine");

  const RunDirectory held(folder_ / "run", configWith({}), testSchema());
  EXPECT_THAT([&] { train("run"); }, isRefused("another trainer"));
}

}  // namespace
}  // namespace btz
