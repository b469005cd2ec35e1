#pragma once

#include "nn/torch/module.h"

namespace btz {

/// Keeps a net its own mirror image, so that each sample teaches what its image would too. The net
/// is stored and played like any other.
class MirrorTie {
 public:
  /// Ties a new net's weights, if it is `wanted` and both the game and the net allow it.
  MirrorTie(const Game& game, PolicyValueModule& module, bool wanted);

  /// For when the weights have been replaced: a net that was not tied must stay so.
  void loosenUnlessTied(const PolicyValueModule& module);

  /// Makes the gradient that of the samples and their images. The optimiser treats all units alike,
  /// so the weights then stay tied but for rounding. Each replica does this for itself, since after
  /// the sum it would hold up all threads.
  void tieGradient(const PolicyValueModule& module) const;

 private:
  std::optional<Mirror> mirror_;
};

}  // namespace btz
