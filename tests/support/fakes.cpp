#include "tests/support/fakes.h"

#include <algorithm>
#include <cmath>

namespace btz {
namespace {

class ValueNet final : public Net, public Evaluator {
 public:
  explicit ValueNet(std::function<float(const Position&)> value) : value_(std::move(value)) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<ValueNet>(value_);
  }
  [[nodiscard]] int bestBatch() const override { return 4; }

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) {
      request->priors.fill(1 / static_cast<float>(request->actions.size()));
      request->value = Value(value_(request->position));
    }
  }

 private:
  std::function<float(const Position&)> value_;
};

}  // namespace

std::shared_ptr<const Net> valueNet(std::function<float(const Position&)> value) {
  return std::make_shared<ValueNet>(std::move(value));
}

std::shared_ptr<const Net> ignorantNet() { return materialNet(0); }

std::shared_ptr<const Net> materialNet(float perPawn) {
  return valueNet([perPawn](const Position& position) {
    return std::tanh(perPawn * static_cast<float>(count(position.mine) - count(position.theirs)));
  });
}

void addRandomPair(Score& score, double elo, double bias, Random& random) {
  const double edge = bias * random.uniform();
  int wins = 0;
  for (const double advantage : {elo + edge, elo - edge})
    wins += random.uniform() < expectedShare(advantage) ? 1 : 0;
  ++score.pairs[wins];
}

bool forcesWin(const Game& game, const Position& position, Side side, int plies) {
  const ActionList legal = game.legalActions(position);
  if (legal.empty()) return game.winner(position) == side;
  if (plies == 0) return false;
  const auto wins = [&](Action action) {
    return forcesWin(game, game.after(position, action), side, plies - 1);
  };
  return position.mover == side ? std::ranges::any_of(legal, wins)
                                : std::ranges::all_of(legal, wins);
}

}  // namespace btz
