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
  void start(std::span<const Edge> edges, std::uint32_t simulations, const SearchOptions& options,
             Random& random);

  /// Where the next simulation goes; null when the last round is over.
  const Edge* next();

  /// The move that has come out best so far.
  [[nodiscard]] const Edge& best() const;

 private:
  struct RootCandidate {
    const Edge* edge;
    float noisyLogit;
    float score;
  };

  void startRound();
  void rankSurvivors();
  /// The first so many candidates.
  void sortByScore(std::size_t count);

  /// Best first. The first `survivors_` are still searched; the next replaces one that is proven
  /// lost.
  FixedList<RootCandidate, kMaxLegalActions> candidates_;
  std::size_t survivors_ = 0;
  std::size_t current_ = 0;
  std::uint32_t roundsLeft_ = 0;
  /// Those that no round has been given yet.
  std::uint32_t unplanned_ = 0;
  std::uint32_t simulationsLeft_ = 0;
  std::uint32_t visitTarget_ = 0;
  float valueScale_ = 0;
};

/// The paper's improved policy, softmax(logit + scaled value): one share for each edge.
void improvedPolicy(const Node& root, std::span<const Edge> edges, float valueScale,
                    std::span<float> shares);

}  // namespace btz
