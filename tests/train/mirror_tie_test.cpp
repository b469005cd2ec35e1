#include "nn/sparse/floats/float_net.h"
#include "nn/torch/module.h"
#include "nn/torch/nets.h"
#include "tests/support/fixtures.h"
#include "train/torch/torch_learner.h"

namespace btz {
namespace {

/// How far the answers for positions are, at most, from those for their mirror images.
float asymmetryOf(const Model& model) {
  const Game& game = model.game;
  float most = 0;
  for (const Position& position : randomPositions(game, 1)) {
    EvalRequest plain{.position = position, .actions = game.legalActions(position)};
    EvalRequest image{.position = game.mirrored(position)};
    for (const Action action : plain.actions) image.actions.push(game.mirrored(action));
    floatSparseEvaluator(model)->evaluate(std::array{&plain, &image});
    most = std::max(most, std::abs(plain.value.expected() - image.value.expected()));
    for (std::size_t move = 0; move < plain.actions.size(); ++move) {
      most = std::max(most, std::abs(plain.priors[move] - image.priors[move]));
    }
  }
  return most;
}

std::unique_ptr<Learner> learnerWith(std::vector<std::string> settings) {
  settings.insert(settings.end(), {"net.hidden=32", "learner.precision=single"});
  return torchLearner(cpuSpec(configWith(settings), torchFamilies()));
}

/// After some steps on samples that always want their first move.
Model trainedLopsidedly(Learner& learner) {
  const Game game = learner.averaged().game;
  TrainingBatch batch(game);
  for (const Position& position : randomPositions(game, 2)) {
    Sample sample{.position = position, .value = Value(batch.size() % 3 == 0 ? 1 : -1)};
    sample.policy.push({.action = game.legalActions(position)[0], .share = 1});
    batch.add(sample, false);
  }
  ForkJoin alone;
  for (int step = 1; step <= 10; ++step) {
    learner.addGradient(0, batch, 1);
    learner.applyGradient(step, 0.03, alone);
  }
  return learner.averaged();
}

TEST(MirrorTie, ANetAnswersAlikeForAPositionAndItsImageWhateverItLearns) {
  for (const Game& game : assortedGames()) {
    if (game.name().starts_with("sidewinder")) continue;
    if (!game.spec().shortMoves && !mirrorOf(game, torch::kCPU)) continue;
    EXPECT_LT(asymmetryOf(trainedLopsidedly(*learnerWith({"game=" + game.name()}))), 2e-3)
        << game.name();
  }
}

TEST(MirrorTie, AlsoWithExtraPlanes) {
  EXPECT_LT(asymmetryOf(trainedLopsidedly(*learnerWith({"net.extra_planes=6"}))), 2e-3);
}

TEST(MirrorTie, NotIfItIsTurnedOffOrAUnitWouldHaveNoPartner) {
  for (const char* setting :
       {"learner.mirror_tie=false", "buffer.mirror=false", "net.value_hidden=7"}) {
    EXPECT_GT(asymmetryOf(trainedLopsidedly(*learnerWith({setting}))), 0.05) << setting;
  }
}

TEST(MirrorTie, NotIfAPlaneHasNoImage) {
  // Counters fill their planes from one corner, and the hexagon's axis is no file.
  for (const Game& game : {Game("outposts"), Game("sidewinder")}) {
    ASSERT_TRUE(game.spec().mirror);
    EXPECT_FALSE(mirrorOf(game, torch::kCPU)) << game.name();
  }
  EXPECT_TRUE(mirrorOf(Game("connect-four"), torch::kCPU));
}

TEST(MirrorTie, ANetThatWasNotTiedLearnsOnFreely) {
  const auto loose = learnerWith({"learner.mirror_tie=false"});
  const auto resumed = learnerWith({});
  const auto tuned = learnerWith({});
  resumed->restore(loose->state());
  tuned->startFrom(loose->averaged());
  const Model expected = trainedLopsidedly(*loose);
  EXPECT_TRUE(trainedLopsidedly(*resumed).weights == expected.weights);
  EXPECT_TRUE(trainedLopsidedly(*tuned).weights == expected.weights);
}

TEST(MirrorTie, AGrownNetGivesItsOldAnswersAndStaysTied) {
  for (const auto& [family, classes] : std::vector<std::pair<std::string, std::string>>{
           {"sparse", "1"}, {"sparse", "2"}, {"sparse", "4"}, {"resnet", "1"}}) {
    const Model narrow =
        trainedLopsidedly(*learnerWith({"net.family=" + family, "net.channels=4",
                                        "net.value_hidden=4", "net.move_classes=" + classes}));
    const Config config =
        configWith({"net.family=" + family, "net.hidden=48", "net.channels=6", "net.blocks=4",
                    "net.value_hidden=10", "learner.precision=single"});
    const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
    learner->growFrom(narrow);

    EvalRequest before{.position = randomPositions(narrow.game, 1)[9]};
    before.actions = narrow.game.legalActions(before.position);
    EvalRequest after = before;
    torchNet(narrow)->evaluator(1)->evaluate(std::array{&before});
    torchNet(learner->averaged())->evaluator(1)->evaluate(std::array{&after});
    EXPECT_NEAR(after.value.expected(), before.value.expected(), 1e-4) << family;
    for (std::size_t move = 0; move < before.actions.size(); ++move)
      EXPECT_NEAR(after.priors[move], before.priors[move], 1e-4) << family;
    EXPECT_TRUE(family != "sparse" || asymmetryOf(trainedLopsidedly(*learner)) < 2e-3);
  }
}

}  // namespace
}  // namespace btz
