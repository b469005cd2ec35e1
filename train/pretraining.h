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

class Pretraining {
 public:
  struct Options {
    double epochs;
    bool mirror;
    double seconds;
    int threads;
  };

  /// Holds out one game in twenty. `games` must outlive this.
  Pretraining(const RecordedGames& games, LearnerSpec spec, const Options& options);

  /// From `start`, or else from random weights. Throws Divergence.
  Pretrained run(const Backend& backend, const std::optional<Model>& start,
                 const std::atomic<bool>& interrupt);

  /// From 0 to 1; for any thread.
  [[nodiscard]] double shareDone() const { return shareDone_; }

 private:
  /// Returns how many it took.
  std::uint64_t takeSteps(Learner& learner, const std::atomic<bool>& interrupt, ForkJoin& threads);
  [[nodiscard]] HeldOutScore scoreOf(const Net& net) const;

  LearnerSpec spec_;
  Options options_;
  std::vector<const RecordedGame*> heldOut_;
  ReplayBuffer buffer_;
  std::atomic<double> shareDone_ = 0;
};

std::string describe(const Pretrained& learned);
nlohmann::ordered_json toJson(const RecordedGames& games, const Pretrained& learned);

}  // namespace btz
