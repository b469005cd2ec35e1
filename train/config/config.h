#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "mcts/options.h"
#include "nn/model.h"
#include "selfplay/table.h"

namespace btz {

// Defaults, ranges and meanings are in settings.cpp.

struct StopOptions {
  double seconds = 0;
  std::uint64_t games = 0;
};

struct SnapshotOptions {
  int every = 0;
  int keep = 0;
};

struct BufferOptions {
  std::uint64_t capacity = 0;
  double window = 0;
  std::uint64_t minWindow = 0;
  double maxReuse = 0;
  bool mirror = false;
};

enum class OptimiserKind : std::uint8_t { Shampoo, Muon, AdamW, Sgd };
enum class Schedule : std::uint8_t { Linear, Cosine, Constant };

struct LearnerOptions {
  OptimiserKind optimiser = {};
  int batch = 0;
  int maxSteps = 0;
  double rate = 0;
  Schedule schedule = {};
  int warmupSteps = 0;
  double decayFrom = 0;
  double finalRate = 0;
  double momentum = 0;
  double weightDecay = 0;
  double valueWeight = 0;
  int averageSteps = 0;
  bool derivedPlanes = false;
  std::string precision;
  int threads = 0;
};

enum class GateMode : std::uint8_t { Sprt, Fixed, Off };

struct GateOptions {
  GateMode mode = {};
  int every = 0;
  int games = 0;
  int nodes = 0;
  int openingPlies = 0;
  double score = 0;
  double eloMargin = 0;
  double errorRate = 0;
};

struct WorkerOptions {
  int backlog = 0;
  int maxAge = 0;
  double minReuse = 0;
};

struct Config {
  std::string game;
  std::uint64_t seed = 0;
  int threads = 0;
  std::string device;
  std::string initFrom;
  StopOptions stop;
  double checkpointSeconds = 0;
  SnapshotOptions snapshots;
  int logMegabytes = 0;
  Architecture net;
  SearchOptions search;
  SelfPlayOptions selfPlay;
  int gamesPerThread = 0;
  int selfPlayBatch = 0;
  std::string evaluator;
  std::string precision;
  bool playsLocally = false;
  WorkerOptions workers;
  BufferOptions buffer;
  LearnerOptions learner;
  GateOptions gate;
  int exactPositions = 0;

  /// The keys that the user gave a value; the others have their default, or follow the budget.
  std::set<std::string> givenKeys;
};

}  // namespace btz
