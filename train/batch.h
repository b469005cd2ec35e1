#pragma once

#include <vector>

#include "selfplay/samples.h"

namespace btz {

/// Samples as the dense arrays that a learner reads, one row each.
class Batch {
 public:
  /// Added to the logit of an illegal move. Finite, so that a target of zero times it is zero.
  static constexpr float kIllegal = -1e4F;

  Batch(const Game& game, int size);

  void set(int row, const Sample& sample, bool mirrored);

  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }
  /// [size, planes, ranks, files].
  [[nodiscard]] const std::vector<float>& planes() const { return planes_; }
  /// [size, actions]: 0 or kIllegal.
  [[nodiscard]] const std::vector<float>& legality() const { return legality_; }
  /// [size, actions]. A row adds up to 1, or to 0 where every move loses.
  [[nodiscard]] const std::vector<float>& policies() const { return policies_; }
  /// [size], from -1 to 1.
  [[nodiscard]] const std::vector<float>& values() const { return values_; }

 private:
  Game game_;
  std::vector<float> planes_;
  std::vector<float> legality_;
  std::vector<float> policies_;
  std::vector<float> values_;
};

}  // namespace btz
