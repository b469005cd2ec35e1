// What cannot be read is not damaged, and what is damaged costs only itself.
#include "storage/stored_run.h"
#include "tests/train/trainer_fixture.h"

namespace btz {
namespace {

std::map<fs::path, std::string> contentsOf(const fs::path& folder) {
  std::map<fs::path, std::string> contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) contents[entry] = contentOf(entry);
  }
  return contents;
}

std::vector<fs::path> sampleFilesOf(const RunLayout& run) {
  std::vector<fs::path> files = filesIn(run.replay());
  std::ranges::sort(files);
  return files;
}

TEST_F(TrainerTest, WhatCannotBeReadRefusesTheStartAndCostsNothing) {
  interruptAtStep(14);
  train("run");
  const RunLayout own = run("run");
  const auto before = contentsOf(own.root);
  for (const fs::path& path :
       {sampleFilesOf(own).back(), own.replay(), own.checkpoint(5), own.checkpoints(),
        own.metrics(), own.best(), own.config(), own.snapshots(), own.runId()}) {
    // A link to a disk that is not mounted, and one that leads to itself, fail for root too.
    for (const fs::path& target : {folder_ / "unmounted", path}) {
      fs::rename(path, folder_ / "away");
      fs::create_symlink(target, path);
      EXPECT_THAT([&] { train("run"); }, isRefused(path.string()));
      fs::remove(path);
      fs::rename(folder_ / "away", path);
      EXPECT_TRUE(contentsOf(own.root) == before) << path;
    }
  }
  expectSameAsAnUnbrokenRun("run");
}

TEST_F(TrainerTest, ARunThatCannotBeReachedIsNotTakenForAbsent) {
  train("run", {"stop.games=10"});
  const std::string link = folder_ / "link";
  fs::create_symlink(folder_ / "unmounted", link);
  std::vector<std::string> causes;
  EXPECT_EQ(
      findRuns(folder_ / "", [&](const InputError& error) { causes.emplace_back(error.what()); })
          .size(),
      1U);
  EXPECT_THAT(causes, testing::ElementsAre(testing::HasSubstr("unmounted")));
  for (const std::string& name : {link, link + "@3"})
    EXPECT_THAT([&] { findModel(name); }, isRefused("unmounted"));
}

TEST_F(TrainerTest, ADamagedOrDeletedFileOfSamplesCostsOnlyItsOwn) {
  std::vector<std::string> settings{"buffer.window=1"};
  train("run", settings);
  const RunLayout own = run("run");
  std::vector<fs::path> files = sampleFilesOf(own);
  std::uint64_t left = metrics("run").back()["positions"];
  for (const int index : {6, 3}) {
    const std::vector<std::string> range = split(files[index].stem().string(), '-');
    left -= std::stoull(range[1]) - std::stoull(range[0]);
    fs::resize_file(files[index], 30);
    if (index == 3) fs::remove(files[index]);
    files.erase(files.begin() + index);
  }
  EXPECT_EQ(StoredRun(own, testSchema()).buffer.window().size(), left);

  const std::uint64_t played = metrics("run").back()["positions"];
  for (const char* games : {"stop.games=120", "stop.games=140"}) {
    settings.emplace_back(games);
    train("run", settings);
  }
  const auto last = metrics("run").back();
  EXPECT_EQ(last["window"], left + last["positions"].get<std::uint64_t>() - played);
  EXPECT_THAT(sampleFilesOf(own), testing::IsSupersetOf(files));
}

TEST_F(TrainerTest, ACheckpointOfOtherRulesOrOfANewerFormatIsNotPassedOver) {
  train("run");
  const fs::path path = run("run").checkpoint(11);
  const TensorFile sound = readSafetensors(path);
  for (const auto& [key, cause] :
       {std::pair("rules", "the rules of breakthrough-5x5 have changed"),
        std::pair("planes", "the planes of"), std::pair("format_version", "newer")}) {
    TensorFile file = sound;
    file.metadata.at(key) = "12345678";
    writeSafetensors(path, file);
    EXPECT_THAT([&] { train("run"); }, isRefused(cause));
    EXPECT_TRUE(fs::exists(path));
  }
}

}  // namespace
}  // namespace btz
