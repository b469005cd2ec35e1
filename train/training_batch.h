#pragma once

#include <vector>

#include "nn/loss.h"
#include "selfplay/samples.h"

namespace btz {

/// The samples of one slice of a step. It keeps its memory from one to the next.
class TrainingBatch : public ListedSamples {
 public:
  explicit TrainingBatch(const Game& game);

  void clear();
  void add(const Sample& sample, bool mirrored);

 private:
  Game game_;
  std::vector<Action> mirrorImages_;
  /// All zeros between samples.
  std::vector<float> shareOfAction_;
};

}  // namespace btz
