#pragma once

#include <optional>

#include "base/clock.h"
#include "nn/disagreement.h"
#include "train/learner.h"
#include "train/progress.h"
#include "train/replay_buffer.h"

namespace btz {

/// What the learner did in one generation.
struct Lesson {
  std::uint64_t steps = 0;
  double rate = 0;
  /// The mean over the steps.
  Losses losses;
  /// On the newest games, before learning from them: far above `losses`, the net is memorising.
  std::optional<Assessment> onUnseen;
};

/// The steps that a generation should take, which the cap on reuse may make none.
std::uint64_t stepsDue(const Config& config, const ReplayBuffer& buffer, const Progress& progress);

/// Takes those steps, or as many as fit before the cutoff.
Lesson teach(Learner& learner, const Config& config, const ReplayBuffer& buffer,
             const Progress& progress, double shareSpent, const Cutoff& cutoff);

/// How far `net`, as it is played, is from `model` in floats. Nothing, unless it is quantised.
std::optional<Disagreement> quantisationGap(const Model& model, const Net& net,
                                            const ReplayBuffer& buffer, Random random);

}  // namespace btz
