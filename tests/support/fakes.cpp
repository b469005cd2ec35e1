#include "tests/support/fakes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nn/sparse/family.h"
#include "nn/sparse/floats/float_net.h"

namespace btz {
namespace {

class ValueNet final : public Net, public Evaluator {
 public:
  explicit ValueNet(std::function<float(const Position&)> value) : value_(std::move(value)) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<ValueNet>(value_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 4; }

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) {
      request->priors.fill(1 / static_cast<float>(request->actions.size()));
      request->value = Value(value_(request->position));
    }
  }

 private:
  std::function<float(const Position&)> value_;
};

/// Learns nothing, but its net depends on every batch that it has ever been given.
class DigestLearner final : public Learner {
 public:
  DigestLearner(const LearnerSpec& given, std::function<void(std::uint64_t)> onStep)
      : Learner(given), onStep_(std::move(onStep)), sums_(replicaCount(given)) {}

  Losses addGradient(int replica, const TrainingBatch& slice, double /*share*/) override {
    sums_[replica] = std::accumulate(slice.values.begin(), slice.values.end(), sums_[replica]);
    return {{kPolicyLoss, sums_[replica]}, {kValueLoss, 0}};
  }
  void applyGradient(std::uint64_t step, double rate, ForkJoin& /*threads*/) override {
    const float sum = std::accumulate(sums_.begin(), sums_.end(), static_cast<float>(rate));
    std::ranges::fill(sums_, 0);
    digest_ = static_cast<float>(scramble(std::bit_cast<std::uint32_t>(digest_ + sum)) % 100'000);
    if (onStep_) onStep_(step);
  }
  Validation validate(const TrainingBatch& batch) override {
    return {.losses = {{kPolicyLoss, 0}, {kValueLoss, 0}}, .policyEntropy = batch.values[0]};
  }
  [[nodiscard]] Model averaged() const override {
    return randomSparseModel(spec().game, 8, 4, static_cast<int>(digest_));
  }
  void startFrom(const Model& model) override {
    digest_ = model.weights.at("value_out.bias").values[0];
  }

  [[nodiscard]] Tensors state() const override {
    return {{"digest", {.shape = {}, .values = {digest_}}}};
  }
  void restore(const Tensors& state) override { digest_ = state.at("digest").values[0]; }

 private:
  std::function<void(std::uint64_t)> onStep_;
  std::vector<float> sums_;
  float digest_ = 0;
};

}  // namespace

Backend fakeBackend(const std::function<void(std::uint64_t)>& onStep) {
  static const std::array kFamilies{sparseFamily(nullptr, floatSparseEvaluator),
                                    Family{"resnet", nullptr}, pythonFamily()};
  return {.families = kFamilies,
          .chooseDevice = [](Device /*wish*/) { return Device::Cpu; },
          .makeLearner =
              [onStep](const LearnerSpec& spec) {
                return std::make_unique<DigestLearner>(spec, onStep);
              }};
}

std::shared_ptr<const Net> valueNet(std::function<float(const Position&)> value) {
  return std::make_shared<ValueNet>(std::move(value));
}

std::shared_ptr<const Net> ignorantNet() { return materialNet(0); }

std::shared_ptr<const Net> materialNet(float perPawn) {
  return valueNet([perPawn](const Position& position) {
    return std::tanh(perPawn *
                     static_cast<float>(count(position.sets[0]) - count(position.sets[1])));
  });
}

void addRandomPair(Score& score, double elo, double bias, Random& random) {
  const double edge = bias * random.uniform();
  int wins = 0;
  for (const double advantage : {elo + edge, elo - edge})
    wins += random.uniform() < expectedShare(advantage) ? 1 : 0;
  ++score.pairs[2UL * wins];
}

bool forcesWin(const Game& game, const Position& position, Side side, int plies) {
  const ActionList legal = game.legalActions(position);
  if (legal.empty()) return game.result(position) == winFor(side);
  if (plies == 0) return false;
  const auto wins = [&](Action action) {
    return forcesWin(game, game.after(position, action), side, plies - 1);
  };
  return position.mover == side ? std::ranges::any_of(legal, wins)
                                : std::ranges::all_of(legal, wins);
}

}  // namespace btz
