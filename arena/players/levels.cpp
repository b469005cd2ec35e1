#include "arena/players/levels.h"

namespace btz {
namespace {

class EpsilonGreedyPlayer final : public Player {
 public:
  EpsilonGreedyPlayer(Game game, std::unique_ptr<Player> greedy, float chance, int slots)
      : game_(std::move(game)),
        greedy_(std::move(greedy)),
        chance_(chance),
        randoms_(slots, Random(0)) {}

  [[nodiscard]] std::string idName() const override { return greedy_->idName(); }

  void newGame(int slot, std::uint64_t seed) override {
    randoms_[slot] = Random(scramble(seed));
    greedy_->newGame(slot, seed);
  }

  void think(std::span<MoveRequest> requests, const Limits& limits,
             const Deadline& deadline) override {
    greedy_->think(requests, limits, deadline);
    for (MoveRequest& request : requests) {
      const Position& position = request.line->position();
      Random& random = randoms_[request.slot];
      // Even a beginner sees the last step to the goal.
      if (winnerOf(game_.result(game_.after(position, request.result.action))) ||
          random.uniform() >= chance_)
        continue;
      request.result = {.action = request.randomMove(game_, random)};
    }
  }

 private:
  Game game_;
  std::unique_ptr<Player> greedy_;
  float chance_;
  std::vector<Random> randoms_;
};

}  // namespace

Contestant atLevel(const Game& game, PlayerFactory player, bool isBaseline, int level) {
  const Level& chosen = kLevels.at(level - 1);
  Limits limits{.seconds = 1};
  if (isBaseline && chosen.depth > 0) limits.depth = chosen.depth;
  if (!isBaseline && chosen.nodes > 0) limits.nodes = chosen.nodes;
  return {.player =
              [game, player = std::move(player), chance = chosen.randomMoveRate](int slots) {
                return std::make_unique<EpsilonGreedyPlayer>(game, player(slots), chance, slots);
              },
          .limits = limits};
}

}  // namespace btz
