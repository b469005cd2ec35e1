#pragma once

#include <atomic>
#include <functional>

#include "base/thread_pool.h"
#include "train/backend.h"
#include "train/run.h"

namespace btz {

/// The loop. It only connects its stages, each of which takes values and returns one:
///
///     games -> replay buffer -> learner -> candidate -> gate -> best net -> games
class Trainer {
 public:
  using Observer = std::function<void(const Generation&)>;

  /// Resumes the store's run, or starts one. The budget counts from the moment `started`.
  Trainer(RunStore& store, const Backend& backend, double started = now());

  /// Trains until the budget is spent, or until `interrupt` is raised: then it drops the generation
  /// under way and returns false. It saves whichever way it ends, even by an exception.
  bool train(const std::atomic<bool>& interrupt, const Observer& observe = {});

  [[nodiscard]] const RunTotals& totals() const { return run_.totals(); }
  [[nodiscard]] const Contender& result() const { return run_.result(); }

 private:
  bool runGenerations(const std::atomic<bool>& interrupt, const Observer& observe);
  [[nodiscard]] bool finished() const;
  /// With what its file is to say of its training.
  std::optional<Model> candidateOf(LearnerUpdate& update) const;
  [[nodiscard]] Diagnostics diagnose(const Generation& generation) const;
  void save();

  const Config& config_;
  Family family_;
  ThreadPool pool_;
  std::unique_ptr<Learner> learner_;
  Run run_;
  GameSource source_;
  NetMatches matches_;
  Gate gate_;
  FallbackCheck fallback_;
  std::optional<SolvedTestSet> testSet_;
  Stopwatch sinceSave_;
};

}  // namespace btz
