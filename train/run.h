#pragma once

#include "train/game_source.h"
#include "train/metrics.h"
#include "train/run_store.h"

namespace btz {

/// Why a generation is the last.
enum class Ending : std::uint8_t { NotYet, OutOfGames, OutOfTime };

/// A run as of its last whole generation. Only `commit` changes it, so whatever stops a generation
/// midway leaves a run that can be saved.
class Run {
 public:
  /// Resumes the store's run and restores `learner`, or starts one with `learner`'s weights.
  /// The budget counts from the moment `started`.
  Run(RunStore& store, RunOrigin origin, Learner& learner, const MakeNet& makeNet,
      const StopOptions& stop, double started, int threads);

  [[nodiscard]] const RunTotals& totals() const { return state_.totals; }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] const ReplayBuffer& buffer() const { return buffer_; }
  [[nodiscard]] const Model& bestModel() const { return state_.best; }
  [[nodiscard]] const std::shared_ptr<const Net>& best() const { return bestNet_; }
  /// See `RunState::result`.
  [[nodiscard]] const Model& resultModel() const { return state_.result(); }
  [[nodiscard]] const std::shared_ptr<const Net>& result() const {
    return totals().onTrial ? anchorNet_ : bestNet_;
  }
  [[nodiscard]] Incumbents incumbents() const { return {.best = bestNet_, .anchor = anchorNet_}; }

  /// The first generation of this start is next.
  void endStartup() {
    startupSeconds_ = totals().startupSeconds + budget_.seconds() - totals().seconds;
  }

  /// Adds one generation: its games to the buffer, its metrics to the store, and what the
  /// gate decided about the best net and the anchor.
  GenerationMetrics commit(NewGames games, LearnerUpdate update, GateDecision decision,
                           const Diagnostics& diagnostics, Ending ending);

  void save() { store_.save(state_, buffer_); }

 private:
  [[nodiscard]] RunTotals totalsAfter(const NewGames& games, const TrainStats& training,
                                      const GateDecision& decision, Ending ending) const;

  RunStore& store_;
  RunState state_;
  std::shared_ptr<const Net> bestNet_;
  /// The same object as the best net, whenever they have the same weights.
  std::shared_ptr<const Net> anchorNet_;
  ReplayBuffer buffer_;
  Budget budget_;
  int threads_;
  double startupSeconds_ = 0;
};

}  // namespace btz
