#pragma once

#include <cstdint>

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
  RootRule root = RootRule::Puct;
  /// PUCT's weight on the prior.
  float exploration = 1.15F;
  /// An untried move counts as this much worse than the position that it is played from, if that is
  /// even.
  float firstPlayReduction = 0.2F;
  /// The net's logits are divided by this.
  float policyTemperature = 1.5F;
  /// Once PUCT has chosen a move, it is taken for this share of its visits more. So few visits
  /// hardly change the choice, and making it is much of a deep search's time. It must be below 1,
  /// since a move with one visit may still await the net.
  float repeatShare = 0.06F;
  bool transpositions = true;
  /// What lies under a played move is kept for the next search.
  bool reuse = true;

  float dirichletAlpha = 0;
  float dirichletShare = 0;

  int gumbelMoves = 0;
  /// How far values outweigh priors in choosing a move and in the policy target.
  float gumbelValueScale = 0;
};

}  // namespace btz
