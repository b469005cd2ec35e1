// Supervised learning from recorded games, before a run's self-play.
#pragma once

#include <atomic>

#include "base/io/json.h"
#include "train/backend.h"
#include "train/recorded_games.h"

namespace btz {

/// How a net does, without search, in games that it has not learned from.
struct HeldOutScore {
  int games = 0;
  int moves = 0;
  /// The moves that were the net's first choice, and as many as a random choice would get.
  int predicted = 0;
  double byChance = 0;
};

struct Pretrained {
  Model model;
  std::uint64_t positions;
  /// The passes over them that there was time for.
  double epochs;
  HeldOutScore heldOut;
};

struct PretrainingOptions {
  double epochs;
  bool mirror;
  double seconds;
  int threads;
  const std::atomic<bool>& interrupt;
  /// Goes from 0 to 1, for another thread to show.
  std::atomic<double>& shareDone;
};

/// Learns from all but one game in twenty, beginning with `start` or else with random weights.
/// Throws Divergence.
Pretrained pretrain(const RecordedGames& games, const std::optional<Model>& start, LearnerSpec spec,
                    const PretrainingOptions& options, const Backend& backend);

std::string describe(const Pretrained& learned);
nlohmann::ordered_json toJson(const RecordedGames& games, const Pretrained& learned);

}  // namespace btz
