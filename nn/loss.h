#pragma once

#include <map>
#include <string>

#include "nn/index_lists.h"

namespace btz {

/// Samples as the arrays that a loss reads.
struct ListedSamples {
  /// The inputs that are on, as indices into [planes, ranks, files].
  IndexLists inputs;
  /// The legal actions.
  IndexLists moves;
  /// One for each of `moves.indices`, as `GameShape::policyRows` gives them.
  std::vector<std::int32_t> policyRows;
  /// One for each of `moves.indices`. A sample's add up to 1, or to 0 where it has no policy.
  std::vector<float> shares;
  /// From -1 to 1.
  std::vector<float> values;

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
};

/// The terms of the usual loss: the cross-entropy of the policy over the legal moves, and that of
/// the chance to win, both in nats.
inline constexpr const char* kPolicyLoss = "policy";
inline constexpr const char* kValueLoss = "value";

/// A loss's terms by name, each a mean over a batch.
using Losses = std::map<std::string, double>;

/// What each term counts for in a gradient.
struct LossWeights {
  /// The share of the whole batch that the samples are.
  double share = 1;
  /// A term that is not listed has the factor 1.
  std::map<std::string, double> factors;

  [[nodiscard]] float of(const std::string& term) const {
    return static_cast<float>(factors.contains(term) ? share * factors.at(term) : share);
  }
};

struct Validation {
  Losses losses;
  /// The mean entropy of the net's policy.
  double policyEntropy = 0;
};

}  // namespace btz
