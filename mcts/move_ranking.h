#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "mcts/node_pool.h"
#include "mcts/options.h"

namespace btz {

/// Ranks a node's moves by proofs first. Then, for playing to win, those with enough visits go by a
/// lower bound of their values: visits lag behind when a search changes its mind. The others go by
/// visits, and the prior decides when nothing has been tried. A proven draw comes before the open
/// moves, unless the best of them promises more.
class MoveRanking {
 public:
  MoveRanking(std::span<const Edge> edges, RootRule rule) : edges_(edges) {
    const Edge& mostVisited = best();
    if (rule == RootRule::Puct && mostVisited.mean > Value(kLosing))
      enoughVisits_ = 1 + mostVisited.visits / kVisitsToEnough;
    const Edge& open = best();
    drawFirst_ = open.visits == 0 || open.mean <= Value(0);
  }

  [[nodiscard]] const Edge& best() const { return *std::ranges::max_element(edges_, {}, *this); }

  std::tuple<int, bool, float, std::uint32_t, float, float> operator()(const Edge& edge) const {
    const float mean = edge.mean.expected();
    const float bound = edge.visits < enoughVisits_
                            ? -std::numeric_limits<float>::infinity()
                            : mean - kDoubt / std::sqrt(static_cast<float>(edge.visits));
    return {edge.outlook.merit(), edge.outlook.drawn() == drawFirst_, bound, edge.visits, mean,
            edge.prior()};
  }

 private:
  /// A move needs over this part of the visits of the most visited one.
  static constexpr std::uint32_t kVisitsToEnough = 10;
  /// Below this value, a move that looks better has mostly not met its refutation yet, and the most
  /// visited one is the hardest to refute.
  static constexpr float kLosing = -0.5F;
  /// How far the bound lies below a value that rests on one visit.
  static constexpr float kDoubt = 0.6F;

  std::span<const Edge> edges_;
  std::uint32_t enoughVisits_ = UINT32_MAX;
  bool drawFirst_ = false;
};

}  // namespace btz
