#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "selfplay/options.h"
#include "train/gate.h"
#include "train/learner.h"
#include "train/snapshots.h"

namespace btz {

/// What a run's nets take over from its first one, besides the weights and their shape.
struct Lineage {
  // As in `Model`.
  std::uint64_t games = 0;
  bool widthsFollowBudget = false;
  /// See `CounterCode`.
  bool roundsCounters = false;
};

/// Every stage's options. A stage receives its own, never the whole. Defaults, ranges and meanings
/// are in settings.cpp.
struct Config {
  std::string game;
  std::uint64_t seed = 0;
  int threads = 0;
  std::string initFrom;
  std::string initGames;
  double initEpochs = 0;
  StopOptions stop;
  double checkpointSeconds = 0;
  SnapshotOptions snapshots;
  int logMegabytes = 0;
  Architecture net;
  /// Its device is the learner's too.
  InferenceOptions inference;
  SelfPlayOptions selfPlay;
  /// The file that `selfPlay.book` is read from when a run starts.
  std::string openings;
  bool playsLocally = false;
  WorkerOptions workers;
  BufferOptions buffer;
  LearnerOptions learner;
  GateOptions gate;
  int exactPositions = 0;

  /// The keys that the user gave a value.
  std::set<std::string> givenKeys;
  /// The keys whose values were worked out from the machine, the budget or the game. A key that is
  /// read back from a run's config.yaml can be in both sets: it keeps its value on the same
  /// machine.
  std::set<std::string> derivedKeys;
  Lineage lineage;

  /// The value is the user's own choice.
  [[nodiscard]] bool pins(const std::string& key) const {
    return givenKeys.contains(key) && !derivedKeys.contains(key);
  }

  /// The same seed and threads then give the same net.
  [[nodiscard]] bool isRepeatable() const { return stop.isCounted() && stop.seconds == 0; }

  /// With the planes that the run's nets read.
  [[nodiscard]] Game gameOfNet() const {
    return seenBy(net, lineage.roundsCounters ? Game(game).withRoundedCounters() : Game(game));
  }

  [[nodiscard]] LearnerSpec learnerSpec(const Family& family) const {
    LearnerOptions options = learner;
    options.mirrorTie = learner.mirrorTie && buffer.mirror;
    return {.game = gameOfNet(),
            .family = family,
            .architecture = net,
            .options = options,
            .seed = seed,
            .device = inference.device};
  }
};

}  // namespace btz
