#pragma once

#include "train/diagnostics.h"
#include "train/fallback.h"
#include "train/game_source.h"
#include "train/learner.h"

namespace btz {

/// Why a generation is the last.
enum class Ending : std::uint8_t { NotYet, OutOfGames, OutOfGenerations, OutOfTime };

/// What the stages of one generation have returned.
struct Generation {
  NewGames games;
  LearnerUpdate update;
  Ending ending = Ending::NotYet;
  GateDecision gate;
  FallbackMatch fallback;
  /// For the next generation.
  Incumbents nets;
  Diagnostics diagnostics;

  // `Run::commit` fills these in.
  /// How many samples it learned from.
  std::uint64_t window = 0;
  RunTotals totals;
};

}  // namespace btz
