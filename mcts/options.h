#pragma once

#include <cstdint>

#include "base/range.h"

namespace btz {

/// How the root spends its simulations. Below it the search is always PUCT.
enum class RootRule : std::uint8_t {
  /// PUCT without noise, for playing to win.
  Puct,
  /// PUCT with Dirichlet noise in the priors (AlphaZero).
  Dirichlet,
  /// Sequential halving over moves drawn with Gumbel noise (Danihelka et al. 2022).
  Gumbel,
};

/// The defaults are those for playing to win.
struct SearchOptions {
  // For a config's keys and the engine's options alike.
  static constexpr Range kExplorationRange{0, 100};
  static constexpr Range kFirstPlayReductionRange{-2, 2};
  static constexpr Range kPolicyTemperatureRange{0.1, 10};
  static constexpr Range kRepeatShareRange{0, 0.5};

  RootRule root = RootRule::Puct;
  /// PUCT's weight on the prior.
  float exploration = 1.15F;
  /// First-play urgency: an unvisited move's value is its parent's, v, less this times 1 - v^2.
  float firstPlayReduction = 0.26F;
  /// The net's logits are divided by this.
  float policyTemperature = 1.6F;
  /// A move that PUCT selects with n visits also gets the next n times this many, without scoring
  /// its siblings again. Selection is much of a deep search's time, and so few visits hardly change
  /// it. Must be below 1, since a move with one visit may still be pending.
  float repeatShare = 0.06F;
  bool transpositions = true;
  /// The subgraph of a played move is kept for the next search.
  bool reuse = true;
  /// The game's own look ahead decides positions and leaves out moves; see `GameRules::survey`.
  bool lookAhead = true;

  float dirichletAlpha = 0;
  float dirichletShare = 0;

  int gumbelMoves = 0;
  /// How far values outweigh priors in choosing a move and in the policy target.
  float gumbelValueScale = 0;
};

}  // namespace btz
