// The loss that every net learns by: the cross-entropy of its policy over the legal moves, and that
// of its chance to win.
#pragma once

#include <span>

#include "nn/index_lists.h"

namespace btz {

/// A view of a training batch.
struct ListedSamples {
  /// The inputs that are on, and the legal moves.
  const IndexLists* inputs;
  const IndexLists* moves;
  /// The targets: one for each of `moves->indices`, and one from -1 to 1 for each sample.
  std::span<const float> shares;
  std::span<const float> values;
};

/// Means over a batch, in nats.
struct Losses {
  double policy = 0;
  double value = 0;
};

/// What each counts for in a gradient.
struct LossWeights {
  float policy;
  float value;
};

struct Validation {
  Losses losses;
  /// Of the net's own policy.
  double policyEntropy = 0;
};

}  // namespace btz
