#pragma once

#include <cstdint>

#include "nn/device.h"

namespace btz {

enum class OptimiserKind : std::uint8_t { Shampoo, Muon, AdamW, Sgd };
enum class Schedule : std::uint8_t { Linear, Cosine, Step, Constant };

/// A config's `learner.*` keys.
struct LearnerOptions {
  OptimiserKind optimiser = {};
  int batch = 0;
  int replicas = 0;
  int maxSteps = 0;
  double rate = 0;
  Schedule schedule = {};
  int warmupSteps = 0;
  double decayFrom = 0;
  double finalRate = 0;
  int drops = 0;
  double momentum = 0;
  double weightDecay = 0;
  double valueWeight = 0;
  int averageSteps = 0;
  bool derivedPlanes = false;
  bool mirrorTie = false;
  Precision precision = {};
  int threads = 0;
};

}  // namespace btz
