// The players that need no trained net.
#include "alphabeta/baseline.h"
#include "alphabeta/search_rules.h"
#include "arena/players/players.h"

namespace btz {
namespace {

class BaselinePlayer final : public Player {
 public:
  BaselinePlayer(const Game& game, std::size_t tableBytes)
      : game_(game), baseline_(Baseline::create(game, tableBytes)) {}

  void newGame(int /*slot*/, std::uint64_t /*seed*/) override { baseline_->clear(); }

  void think(std::span<MoveRequest> requests, const Limits& limits,
             const Deadline& deadline) override {
    for (MoveRequest& request : requests) {
      const Position& position = request.line->position();
      const Baseline::Result found = baseline_->rank(
          position, request.searchMoves, std::max<std::size_t>(request.variations, 1),
          limits.depth.value_or(Baseline::kMaxDepth), limits.nodes.value_or(UINT64_MAX),
          limits.within(deadline));
      request.result = {.action = found.action,
                        .depth = found.depth,
                        .nodes = found.nodes,
                        .variations = {variationOf(position, found)}};
      for (const Baseline::ScoredMove& move : found.runnersUp)
        request.result.variations.push_back(variationOf(position, move));
    }
  }

 private:
  /// With the reply that it expects, which is the move to ponder on.
  [[nodiscard]] Variation variationOf(const Position& position,
                                      const Baseline::ScoredMove& move) const {
    Variation variation{move.outlook, move.score, {move.action}};
    if (const auto reply = baseline_->expectedMove(game_.after(position, move.action)))
      variation.line.push_back(*reply);
    return variation;
  }

  Game game_;
  std::unique_ptr<Baseline> baseline_;
};

class RandomPlayer final : public Player {
 public:
  RandomPlayer(Game game, int slots) : game_(std::move(game)), randoms_(slots, Random(0)) {}

  void newGame(int slot, std::uint64_t seed) override { randoms_[slot] = Random(seed); }

  void think(std::span<MoveRequest> requests, const Limits& /*limits*/,
             const Deadline& /*deadline*/) override {
    for (MoveRequest& request : requests) {
      request.result = {.action = request.randomMove(game_, randoms_[request.slot])};
    }
  }

 private:
  Game game_;
  std::vector<Random> randoms_;
};

template <SearchRules Rules>
WhiteValue rollOut(const Rules& rules, const Position& position, bool lookAhead) {
  auto state = stateIn<Rules>(position);
  Random random(rules.hash(state));
  for (ActionList actions;;) {
    if (const Outlook outlook = surveyOf(rules, state, actions, lookAhead); outlook.decided()) {
      return forWhite(outlook.value(), state.mover);
    }
    state = rules.after(state, actions[random.below(actions.size())]);
  }
}

/// Moves with equal priors are tried in the order of their numbers, which is a strategy in itself:
/// in Breakthrough, it runs with the leading pawn. Plain MCTS tries them in a random order.
void breakTies(std::span<float> priors, Random random) {
  // Any less, and the graph, which rounds priors, would still see ties.
  constexpr float kSpread = 0.1F;
  for (float& prior : priors) prior *= 1 + kSpread * (random.uniform() - 0.5F);
}

class RolloutEvaluator final : public Evaluator {
 public:
  explicit RolloutEvaluator(const Game& game) : game_(game) {}

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) {
      const std::span priors = std::span(request->priors).first(request->actions.size());
      std::ranges::fill(priors, 1 / static_cast<float>(priors.size()));
      if (!game_.looksAhead()) breakTies(priors, Random(~game_.hash(request->position)));
      const WhiteValue result = withSearchRules(game_, [&](const auto& rules) {
        return rollOut(rules, request->position, game_.looksAhead());
      });
      request->value = forMover(result, request->position.mover);
    }
  }

 private:
  const Game& game_;
};

class RolloutNet final : public Net {
 public:
  explicit RolloutNet(Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<RolloutEvaluator>(game_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 1; }

 private:
  Game game_;
};

}  // namespace

PlayerFactory baselinePlayer(const Game& game, std::size_t tableBytes) {
  return [=](int /*slots*/) { return std::make_unique<BaselinePlayer>(game, tableBytes); };
}

PlayerFactory randomPlayer(const Game& game) {
  return [=](int slots) { return std::make_unique<RandomPlayer>(game, slots); };
}

std::shared_ptr<const Net> rolloutNet(const Game& game) {
  return std::make_shared<RolloutNet>(game);
}

}  // namespace btz
