#include "apps/web/varied_player.h"

namespace btz {
namespace {

constexpr int kShallowDepth = 3;
constexpr double kShallowSeconds = 0.2;
constexpr std::size_t kMostRivals = 4;
constexpr int kMarginCentipawns = 40;

struct ScoredMove {
  Action action;
  int centipawns;
};

class VariedPlayer final : public Player {
 public:
  VariedPlayer(Game game, std::unique_ptr<Player> player, int slots)
      : game_(std::move(game)), player_(std::move(player)), randoms_(slots, Random(0)) {}

  void newGame(int slot, std::uint64_t seed) override {
    randoms_[slot] = Random(seed);
    player_->newGame(slot, seed);
  }

  void think(std::span<MoveRequest> requests, const Limits& limits,
             const Deadline& deadline) override {
    for (MoveRequest& request : requests) {
      const Deadline endOfMove = limits.within(deadline);
      const std::vector<ScoredMove> scores =
          shallowScores(request, Limits{.seconds = kShallowSeconds}.within(endOfMove));
      player_->think({&request, 1}, limits, endOfMove);
      const auto own = std::ranges::find(scores, request.result.action, &ScoredMove::action);
      if (own == scores.end() || isDecided(request.result)) continue;
      std::vector<Action> asGood{own->action};
      for (const auto& [action, centipawns] : scores) {
        if (asGood.size() > kMostRivals || centipawns < own->centipawns - kMarginCentipawns) break;
        if (action != own->action) asGood.push_back(action);
      }
      request.result = {.action = asGood[randoms_[request.slot].below(asGood.size())]};
    }
  }

 private:
  static bool isDecided(const MoveResult& result) {
    return result.variations.empty() || result.variations[0].outlook.decided();
  }

  /// The scores of the moves that leave the game undecided, the best first.
  std::vector<ScoredMove> shallowScores(const MoveRequest& request, const Deadline& deadline) {
    std::vector<ScoredMove> scores;
    const Position& position = request.line->position();
    for (const Action action : game_.legalActions(position)) {
      Line next = *request.line;
      next.play(game_, action);
      if (game_.isOver(next.position())) continue;
      MoveRequest reply{.slot = request.slot, .line = &next, .variations = 1};
      player_->think({&reply, 1}, {.depth = kShallowDepth}, deadline);
      if (isDecided(reply.result)) continue;
      const int sign = next.position().mover == position.mover ? 1 : -1;
      scores.push_back({action, sign * reply.result.variations[0].centipawns});
    }
    std::ranges::stable_sort(scores, std::greater(), &ScoredMove::centipawns);
    return scores;
  }

  Game game_;
  std::unique_ptr<Player> player_;
  std::vector<Random> randoms_;
};

}  // namespace

PlayerFactory variedPlayer(const Game& game, PlayerFactory player) {
  return [game, player = std::move(player)](int slots) {
    return std::make_unique<VariedPlayer>(game, player(slots), slots);
  };
}

}  // namespace btz
