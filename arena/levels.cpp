#include "arena/levels.h"

namespace btz {
namespace {

class CarelessPlayer final : public Player {
 public:
  CarelessPlayer(Game game, std::unique_ptr<Player> careful, float chance, int tables)
      : game_(std::move(game)),
        careful_(std::move(careful)),
        chance_(chance),
        randoms_(tables, Random(0)) {}

  void newGame(int table, std::uint64_t seed) override {
    randoms_[table] = Random(scramble(seed));
    careful_->newGame(table, seed);
  }

  void think(std::span<Turn> turns, const Limits& limits, const Cutoff& cutoff) override {
    careful_->think(turns, limits, cutoff);
    for (Turn& turn : turns) {
      const Position& position = turn.line->position();
      Random& random = randoms_[turn.table];
      // Even a beginner sees the last step to the goal.
      if (game_.winner(game_.after(position, turn.thought.action)) || random.uniform() >= chance_)
        continue;
      const ActionList legal = game_.legalActions(position);
      turn.thought = {.action = legal[random.below(legal.size())]};
    }
  }

 private:
  Game game_;
  std::unique_ptr<Player> careful_;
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
              [game, player = std::move(player), chance = chosen.carelessness](int tables) {
                return std::make_unique<CarelessPlayer>(game, player(tables), chance, tables);
              },
          .limits = limits};
}

}  // namespace btz
