#pragma once

#include <optional>

#include "arena/solved_test_set.h"
#include "nn/family.h"
#include "nn/inference_gap.h"
#include "train/gate.h"
#include "train/replay_buffer.h"

namespace btz {

/// Measurements that go into the metrics and steer nothing.
struct Diagnostics {
  /// How far the candidate, as it is played, is from its weights in floats.
  std::optional<InferenceGap> quantisationGap;
  /// How often the best net is right in solved positions, without search.
  std::optional<Accuracy> exact;
};

/// Measured on a few positions of the buffer. Nothing unless the candidate's family is played
/// quantised.
std::optional<InferenceGap> quantisationGap(const Contender& candidate, const Family& family,
                                            const ReplayBuffer& buffer, Random random);

/// The positions of `exact.positions`, the same for every seed. Solving them takes at most a tenth
/// of the time until `end`.
SolvedTestSet solveTestSet(const Game& game, int positions, const Deadline& end, ThreadPool& pool);

}  // namespace btz
