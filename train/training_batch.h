#pragma once

#include <vector>

#include "nn/loss.h"
#include "selfplay/samples.h"

namespace btz {

/// Samples as the arrays that a learner reads.
class TrainingBatch {
 public:
  explicit TrainingBatch(const Game& game);

  void clear();
  void add(const Sample& sample, bool mirrored);

  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }

  /// The inputs that are on, as indices into [planes, ranks, files].
  [[nodiscard]] const IndexLists& inputs() const { return inputs_; }
  /// The legal actions.
  [[nodiscard]] const IndexLists& moves() const { return moves_; }
  /// One for each of `moves().indices`. A sample's add up to 1, or to 0 where it has no policy.
  [[nodiscard]] const std::vector<float>& shares() const { return shares_; }
  /// From -1 to 1.
  [[nodiscard]] const std::vector<float>& values() const { return values_; }

  [[nodiscard]] ListedSamples listed() const {
    return {.inputs = &inputs_, .moves = &moves_, .shares = shares_, .values = values_};
  }

 private:
  Game game_;
  IndexLists inputs_;
  IndexLists moves_;
  std::vector<float> shares_;
  std::vector<float> values_;
  std::vector<Action> mirrorImages_;
  /// All zeros between samples.
  std::vector<float> shareOfAction_;
};

}  // namespace btz
