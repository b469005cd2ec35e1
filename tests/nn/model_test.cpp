#include "nn/model.h"

#include <cmath>

#include "nn/sparse/weights.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Model, DescribesItself) {
  const TemporaryFolder folder;
  Model model = randomSparseModel(Game("breakthrough-5x6"), 16, 4, 1);
  model.architecture.squared = false;
  model.trainedGames = 12'345'678'901;
  saveModel(folder / "net", model);
  const Model back = loadModel(folder / "net");
  EXPECT_EQ(back.game.name(), "breakthrough-5x6");
  EXPECT_EQ(back.architecture, model.architecture);
  EXPECT_EQ(back.weights, model.weights);
  EXPECT_EQ(back.trainedGames, model.trainedGames);
}

TEST(Model, ReadsThePlanesAndClassesThatItWasTrainedWith) {
  const Game game("breakthrough-5x5");
  TensorFile file = toTensorFile(randomSparseModel(game.seenWith(4, 2), 16, 4, 1));
  const Model back = toModel(file);
  EXPECT_EQ(back.game.shape().inputPlanes, 10);
  EXPECT_EQ(back.game.shape().moveClasses(), 2);

  file.metadata["classes"] = "4";
  EXPECT_THAT([&] { toModel(file); }, isRefused("the classes of breakthrough-5x5 have changed"));
  file.metadata["move_classes"] = "3";
  EXPECT_THAT([&] { toModel(file); }, isRefused("a power of two up to 4"));
  file.metadata["extra_planes"] = "7";
  EXPECT_THAT([&] { toModel(file); }, isRefused("is 7, and breakthrough-5x5 has only 6"));
}

TEST(Model, TensorsLoseThePrefixOfACompiledModule) {
  const Model model = randomSparseModel(Game("breakthrough-5x5"), 16, 4, 1);
  TensorFile file = toTensorFile(model);
  file.tensors["_orig_mod.policy._orig_mod.bias"] = file.tensors.extract("policy.bias").mapped();
  EXPECT_EQ(toModel(file).weights, model.weights);
}

TEST(Model, ANetOfAChangedGameCanBeTrainedFurtherAsAnUntrainedOne) {
  Model model = randomSparseModel(Game("breakthrough-5x5"), 16, 4, 1);
  model.trainedGames = 1000;
  TensorFile file = toTensorFile(model);
  EXPECT_FALSE(forgetChangedGame(file));
  // The same shapes, with one row of pawns.
  file.metadata["game"] = "breakthrough-5x5-1";
  EXPECT_THAT([&] { toModel(file); }, isRefused("rules of breakthrough-5x5-1 have changed"));
  EXPECT_TRUE(forgetChangedGame(file));
  EXPECT_EQ(toModel(file).trainedGames, 0U);
}

TEST(Model, AFileThatCannotBePlayedIsRefusedWithTheCause) {
  const auto playing = [](const std::function<void(TensorFile&)>& spoil) {
    TensorFile file = toTensorFile(randomSparseModel(Game("breakthrough-5x5"), 16, 4, 1));
    spoil(file);
    return [file] { quantisedNet(toModel(file)); };
  };
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata.clear(); }),
              isRefused("not a btzero model"));
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata["format_version"] = "4"; }),
              isRefused("newer"));
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata["activation"] = "gelu"; }),
              isRefused("its activation is \"gelu\""));
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata["hidden"] = "99999"; }),
              isRefused("\"hidden\""));
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata["game"] = "dualthru"; }),
              isRefused("the rules of dualthru have changed"));
  EXPECT_THAT(playing([](TensorFile& file) { file.metadata["hidden"] = "32"; }),
              isRefused("architecture needs"));
  EXPECT_THAT(playing([](TensorFile& file) { file.tensors.erase("policy.bias"); }),
              isRefused("policy.bias"));
  EXPECT_THAT(playing([](TensorFile& file) { file.tensors["input.bias"].values[0] = NAN; }),
              isRefused("not finite"));
  EXPECT_THAT(playing([](TensorFile& file) {
                file.tensors["input.bias"] = {.shape = {16},
                                              .verbatim = VerbatimData{"F16", std::string(32, 0)}};
              }),
              isRefused("must be F32"));
}

}  // namespace
}  // namespace btz
