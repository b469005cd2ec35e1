// The root of "Policy improvement by planning with Gumbel" (Danihelka et al. 2022). With few
// simulations, visit counts say little; this improves on the prior through the values instead.
#pragma once

#include <span>

#include "base/random.h"
#include "mcts/graph.h"

namespace btz {

/// Draws some moves from the prior, shares simulations equally among them, and drops the worse half
/// after each round. Visits that a reused graph brings count towards a move's share.
class SequentialHalving {
 public:
  void start(std::span<Edge> edges, std::uint32_t simulations, const SearchOptions& options,
             Random& random);

  /// Where the next simulation goes; null when the last round is over.
  Edge* next();

  /// The move that has come out best so far.
  [[nodiscard]] const Edge& leader() const;

 private:
  struct Entrant {
    Edge* edge;
    float noisyLogit;
    float score;
  };

  void startRound();
  void rankSurvivors();

  /// Best first. The first `survivors_` are in the race; the next steps in if one is proven lost.
  FixedList<Entrant, kMaxLegalActions> entrants_;
  std::size_t survivors_ = 0;
  std::size_t turn_ = 0;
  std::uint32_t roundsLeft_ = 0;
  std::uint32_t simulationsPerRound_ = 0;
  std::uint32_t simulationsLeft_ = 0;
  std::uint32_t visitsDue_ = 0;
  float valueScale_ = 0;
};

/// The prior, tilted towards the moves that the search found better: one share for each edge.
void improvedPolicy(const Node& root, std::span<const Edge> edges, float valueScale,
                    std::span<float> shares);

}  // namespace btz
