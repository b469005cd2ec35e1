#include <cmath>

#include "api/torch/backend.h"
#include "core/notation.h"
#include "nn/sparse/weights.h"
#include "nn/torch/module.h"
#include "storage/checkpoint.h"
#include "storage/run_directory.h"
#include "tests/support/fixtures.h"
#include "train/torch/learning_method.h"
#include "train/torch/torch_learner.h"
#include "train/trainer.h"

namespace btz {
namespace {

/// How a net does on the solved positions, with no search at all.
struct Marks {
  double rightSign = 0;
  /// The prior's share on winning moves, where there are any.
  double winningShare = 0;
};

Marks marksOf(const Model& model) {
  const auto net = quantisedNet(model);
  const std::vector<SolvedPosition> solved = solvedPositions(model.game);
  const auto won = static_cast<double>(std::ranges::count(solved, true, &SolvedPosition::won));
  const double lost = static_cast<double>(solved.size()) - won;
  Marks marks;
  for (const SolvedPosition& known : solved) {
    EvalRequest request;
    request.position = known.position;
    request.actions = model.game.legalActions(known.position);
    net->evaluator(1)->evaluate(std::array{&request});
    // Wins and losses weigh the same, so that always saying "win" earns a half.
    if ((request.value > Value(0)) == known.won) marks.rightSign += 0.5 / (known.won ? won : lost);
    for (std::size_t i = 0; i < request.actions.size(); ++i) {
      const std::string move = moveText(model.game, known.position.mover, request.actions[i]);
      if (std::ranges::count(known.winningMoves, move) > 0)
        marks.winningShare += request.priors[i] / won;
    }
  }
  return marks;
}

TEST(Learning, AFewThousandGamesTeach5x5AndTheGateRefusesThatNetSpoiled) {
  const TemporaryFolder folder;
  const Config config = testSchema().parse(
      contentOf(sourceFile("configs/5x5.yaml")), "5x5",
      std::array<std::string, 4>{"device=cpu", "stop.seconds=0", "stop.games=5000", "threads=3"});
  RunDirectory directory(folder / "run", config, testSchema());
  Trainer trainer(directory, torchBackend());
  trainer.train(false);

  const Marks before = marksOf(loadModel(directory.layout().snapshot(0)));
  Model model = loadModel(directory.layout().best());
  const Marks after = marksOf(model);
  EXPECT_LT(before.rightSign, 0.6);
  EXPECT_LT(before.winningShare, 0.3);
  EXPECT_GT(after.rightSign, 0.75);
  EXPECT_GT(after.winningShare, 0.55);

  Random random(1);
  for (float& weight : model.weights["input.weight"].values) weight += 0.3F * random.normal();
  ThreadPool pool(2);
  NetMatches matches{
      model.game, config.selfPlay, config.gate.nodes, config.gate.openingPlies, config.seed, pool};
  Gate gate(config.gate, matches, {});
  EXPECT_FALSE(gate.play(1, quantisedNet(model), trainer.result().net, {}).accepted);
}

Policy onlyMove(Action action) {
  Policy policy;
  policy.push({.action = action, .share = 1});
  return policy;
}

float distance(const Tensor& one, const Tensor& other) {
  return (viewOf(one.values, one.shape) - viewOf(other.values, other.shape)).norm().item<float>();
}

/// Positions with targets that a net can only learn by heart.
TrainingBatch arbitraryBatch(const Game& game) {
  const std::vector<Position> positions = randomPositions(game, 4);
  TrainingBatch batch(game);
  for (int row = 0; row < 16; ++row) {
    Sample sample{
        .position = positions[2UL * row + 1], .value = Value(row % 3 == 0 ? 1 : -1), .policy = {}};
    const ActionList legal = game.legalActions(sample.position);
    sample.policy.push({.action = legal[row % legal.size()], .share = 1});
    batch.add(sample, false);
  }
  return batch;
}

Losses learn(Learner& learner, const TrainingBatch& batch, std::uint64_t step, double rate) {
  const Losses losses = learner.addGradient(0, batch, 1);
  ForkJoin alone;
  learner.applyGradient(step, rate, alone);
  return losses;
}

std::vector<Config> everyFamilyAndOptimiser() {
  std::vector<Config> configs;
  for (const std::string& family : namesOf(torchFamilies())) {
    if (family == pythonFamily().name) continue;
    for (const std::string optimiser : {"shampoo", "muon", "adamw", "sgd"}) {
      configs.push_back(
          configWith({"game=breakthrough-5x6", "net.hidden=64", "net.blocks=1", "net.channels=8",
                      "net.family=" + family, "learner.optimiser=" + optimiser}));
    }
  }
  return configs;
}

TEST(Learning, EveryFamilyFitsABatchWithEveryOptimiser) {
  for (const Config& config : everyFamilyAndOptimiser()) {
    SCOPED_TRACE(
        fmt::format("{} {}", config.net.family, static_cast<int>(config.learner.optimiser)));
    const TrainingBatch batch = arbitraryBatch(config.gameOfNet());
    const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
    const Validation untrained = learner->validate(batch);
    EXPECT_NEAR(untrained.losses.at(kValueLoss), std::numbers::ln2, 0.1);
    EXPECT_NEAR(untrained.losses.at(kPolicyLoss), untrained.policyEntropy, 0.1);
    for (int step = 1; step <= 400; ++step) learn(*learner, batch, step, 0.01);
    EXPECT_LT(learner->validate(batch).losses.at(kPolicyLoss), 0.2);
    EXPECT_LT(learner->validate(batch).losses.at(kValueLoss), 0.1);
  }
}

TEST(Learning, WithoutDerivedPlanesANetReadsOnlyThePawns) {
  for (Config config : everyFamilyAndOptimiser()) {
    config.learner.derivedPlanes = false;
    const Game game = config.gameOfNet();
    const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
    for (int step = 1; step <= 5; ++step) learn(*learner, arbitraryBatch(game), step, 0.01);
    const Tensor layer = learner->averaged().weights.at(
        config.net.family == "sparse" ? "input.weight" : "stem.conv.weight");
    const std::size_t ofPlane = layer.values.size() / layer.shape[0] / game.shape().inputPlanes;
    for (std::size_t i = 0; i < layer.values.size(); ++i) {
      ASSERT_EQ(layer.values[i] != 0, i / ofPlane % game.shape().inputPlanes < 2) << i;
    }
  }
}

TEST(Learning, SlicesOnSeveralReplicasTakeTheStepsOfTheWholeBatch) {
  for (const std::string optimiser : {"shampoo", "muon", "adamw", "sgd"}) {
    Config config = configWith({"game=breakthrough-5x6", "net.hidden=200", "learner.replicas=1",
                                "learner.precision=single", "learner.optimiser=" + optimiser});
    const Game game(config.game);
    TrainingBatch whole(game);
    std::vector slices(4, TrainingBatch(game));
    for (const Position& position : randomPositions(game, 8)) {
      const Sample sample{.position = position,
                          .value = Value(whole.size() % 3 == 0 ? 1 : -1),
                          .policy = onlyMove(game.legalActions(position)[0])};
      slices[std::min(3, whole.size() / 10)].add(sample, false);
      whole.add(sample, false);
    }
    const auto atOnce = torchLearner(cpuSpec(config, torchFamilies()));
    config.learner.replicas = 3;
    const auto sliced = torchLearner(cpuSpec(config, torchFamilies()));
    const Tensors before = sliced->state();
    ForkJoin alone;
    for (int step = 1; step <= 7; ++step) {
      learn(*atOnce, whole, step, 0.003);
      for (int slice = 0; slice < 4; ++slice) {
        sliced->addGradient(slice % 3, slices[slice], 1.0 * slices[slice].size() / whole.size());
      }
      sliced->applyGradient(step, 0.003, alone);
    }
    for (const std::string name : {"net.input.weight", "net.policy.weight", "net.input.bias"}) {
      const Tensor expected = atOnce->state().at(name);
      EXPECT_LT(distance(sliced->state().at(name), expected),
                0.01 * distance(before.at(name), expected))
          << optimiser << ' ' << name;
    }
  }
}

TEST(Learning, HelpingThreadsChangeNoBit) {
  for (Config config : everyFamilyAndOptimiser()) {
    config.net.hidden = 128;
    config.learner.batch = 50;
    config.learner.replicas = 4;
    const Game game(config.game);
    SampleBlock samples(game);
    for (const Position& position : randomPositions(game, 4)) {
      samples.add({.position = position, .policy = onlyMove(game.legalActions(position)[0])});
    }
    ReplayBuffer buffer(config.buffer);
    buffer.add(std::move(samples));
    const auto learnedOn = [&](int threads) {
      const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
      ForkJoin tasks;
      ThreadPool(threads).run([&](int thread) {
        for (int step = 1; thread == 0 && step <= 9; ++step) {
          learner->takeStep(buffer, step, 0.01, {}, tasks);
        }
        thread == 0 ? tasks.close() : tasks.helpUntilClosed();
      });
      return learner->state();
    };
    EXPECT_TRUE(learnedOn(1) == learnedOn(3)) << config.net.family;
  }
}

class ScaledFirstModule final : public PolicyValueModule {
 public:
  explicit ScaledFirstModule(const GameShape& shape)
      : scale_(register_parameter("scale", torch::ones({shape.inputs()}))),
        heads_(register_parameter("heads", torch::zeros({shape.inputs(), shape.actions() + 1}))) {}

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    const torch::Tensor outputs = (planes.flatten(1) * scale_).mm(heads_);
    return {.policy = outputs.slice(1, 1), .value = outputs.slice(1, 0, 1)};
  }
  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& /*graph*/,
                                   const OnnxGraph::Name& /*planes*/) const override {
    return {};
  }

 private:
  torch::Tensor scale_, heads_;
};

TEST(Learning, ANetMayBeginWithANormalisationsScale) {
  Config config = configWith({"game=breakthrough-5x6", "device=cpu"});
  const Family family{"scaled", [](const GameShape& shape, const Architecture&) -> ModulePointer {
                        return std::make_shared<ScaledFirstModule>(shape);
                      }};
  const TrainingBatch batch = arbitraryBatch(config.gameOfNet());
  const auto learner = torchLearner(config.learnerSpec(family));
  const double before = learn(*learner, batch, 1, 0.01).at(kPolicyLoss);
  EXPECT_LT(learn(*learner, batch, 2, 0.01).at(kPolicyLoss), before);
  config.learner.derivedPlanes = false;
  EXPECT_THAT([&] { torchLearner(config.learnerSpec(family)); }, isRefused("\"scale\" is neither"));
}

/// Keeps the sum of its steps as its state.
class PlainSgd final : public Optimiser {
 public:
  explicit PlainSgd(NamedTensors parameters) : parameters_(std::move(parameters)) {
    for (const auto& named : parameters_)
      moved_.insert("moved." + named.key(), torch::zeros_like(*named));
  }

  void update(std::uint64_t /*step*/, double rate, ForkJoin& /*threads*/) override {
    for (const auto& named : parameters_) {
      named->detach().sub_(named->grad(), rate);
      moved_["moved." + named.key()].sub_(named->grad(), rate);
    }
  }
  [[nodiscard]] NamedTensors state() const override { return moved_; }

 private:
  NamedTensors parameters_;
  NamedTensors moved_;
};

/// With a third term, which is least where the value before its tanh is 3.
std::unique_ptr<Learner> optimistBySgd(const LearnerSpec& spec) {
  return torchLearner(
      spec,
      {.loss =
           [](const Heads<torch::Tensor>& outputs, const TrainingBatch& batch) {
             LossTerms terms = usualLoss(outputs, batch);
             terms["optimism"] = (outputs.value - 3).square().mean();
             return terms;
           },
       .makeOptimiser = [](const NamedTensors& all) { return std::make_unique<PlainSgd>(all); }});
}

TEST(Learning, AReplacedStepFollowsTheSummedGradientOfAReplacedLoss) {
  const Config config = configWith(
      {"game=breakthrough-5x6", "net.hidden=16", "learner.replicas=2", "learner.value_weight=0"});
  const TrainingBatch batch = arbitraryBatch(config.gameOfNet());
  const auto learner = optimistBySgd(cpuSpec(config, torchFamilies()));
  const Model before = learner->averaged();
  const auto value = loadModule(before)
                         ->forward(planesOf(batch, before.game.shape(), torch::kCPU))
                         .value.mean()
                         .item<double>();
  learner->addGradient(0, batch, 0.25);
  learner->addGradient(1, batch, 0.75);
  ForkJoin alone;
  learner->applyGradient(1, 0.01, alone);
  // Only the third term depends on this bias, with a slope of 2 (value - 3).
  EXPECT_NEAR(learner->state().at("net.value_out.bias").values[0],
              before.weights.at("value_out.bias").values[0] - 0.01 * 2 * (value - 3), 1e-6);
}

TEST(Learning, ARunTakesAThirdLossTermAndPlainSgd) {
  const TemporaryFolder folder;
  const Config config = configWith(
      {"game=breakthrough-5x5", "net.hidden=16", "device=cpu", "threads=2", "stop.seconds=0",
       "stop.games=100", "selfplay.simulations=4", "selfplay.games_per_thread=4", "gate.mode=off",
       "learner.batch=32", "learner.replicas=2", "learner.rate=0.02", "learner.warmup_steps=0",
       "learner.value_weight=0"});
  Backend backend = torchBackend();
  backend.makeLearner = optimistBySgd;
  RunDirectory directory(folder / "run", config, testSchema());
  Trainer(directory, backend).train(false);

  std::vector<MetricsRow> rows;
  forEachMetricsLine(directory.layout(), [&](const std::string& /*line*/, MetricsRow row) {
    if (row.contains("policy_loss")) rows.push_back(std::move(row));
  });
  ASSERT_GT(rows.size(), 1U);
  // An untrained net has a value of about 0.
  EXPECT_GT(rows.front().at("unseen_optimism_loss"), 7);
  EXPECT_LT(rows.back().at("optimism_loss"), 1);

  const Tensors state =
      readCheckpoint(
          directory.layout().checkpoint(static_cast<std::uint64_t>(rows.back().at("generation"))))
          .state.learner;
  EXPECT_FALSE(state.contains("momentum.value_out.bias"));
  EXPECT_NEAR(state.at("net.value_out.bias").values[0] - state.at("moved.value_out.bias").values[0],
              loadModel(directory.layout().snapshot(0)).weights.at("value_out.bias").values[0],
              1e-4);
}

TEST(Learning, ARestoredLearnerCarriesOnExactly) {
  for (Config config : everyFamilyAndOptimiser()) {
    const TrainingBatch batch = arbitraryBatch(config.gameOfNet());
    const auto original = torchLearner(cpuSpec(config, torchFamilies()));
    for (int step = 1; step <= 3; ++step) learn(*original, batch, step, 0.01);
    config.seed += 1;
    const auto restored = torchLearner(cpuSpec(config, torchFamilies()));
    restored->restore(original->state());
    for (Learner* learner : {original.get(), restored.get()}) learn(*learner, batch, 4, 0.01);
    EXPECT_TRUE(restored->state() == original->state());
    EXPECT_THAT([&] { restored->restore({}); }, isRefused("the checkpoint has no tensor"));
  }
}

TEST(Learning, TheCandidateIsAMovingAverageOfTheWeights) {
  const Config config = configWith({"game=breakthrough-5x6", "learner.average_steps=4"});
  const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
  const float before = learner->averaged().weights["value_out.bias"].values[0];
  learn(*learner, arbitraryBatch(config.gameOfNet()), 1000, 1);
  const float after = learner->state()["net.value_out.bias"].values[0];
  ASSERT_GT(std::abs(after - before), 0.1);
  EXPECT_NEAR(learner->averaged().weights["value_out.bias"].values[0], 0.75 * before + 0.25 * after,
              1e-6);
}

TEST(Learning, ALossThatIsNotFiniteChangesNoWeight) {
  const Config config = configWith({"game=breakthrough-5x6"});
  const Game game(config.game);
  const auto learner = torchLearner(cpuSpec(config, torchFamilies()));
  const Tensors before = learner->state();
  TrainingBatch batch = arbitraryBatch(game);
  batch.add({.position = game.start(), .value = Value(NAN), .policy = {}}, false);
  EXPECT_THROW(learn(*learner, batch, 1, 0.01), Divergence);
  EXPECT_TRUE(learner->state() == before);
}

}  // namespace
}  // namespace btz
