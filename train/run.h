#pragma once

#include "train/run_store.h"

namespace btz {

/// A run as of its last whole generation. Only `commit` changes it, so whatever stops a generation
/// midway leaves a run that can be saved.
class Run {
 public:
  /// Resumes the store's run and restores `learner`, or starts one with `learner`'s weights. The
  /// budget counts from the moment `started`.
  Run(RunStore& store, Learner& learner, const MakeNet& makeNet, double started);

  [[nodiscard]] const RunTotals& totals() const { return totals_; }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] const ReplayBuffer& buffer() const { return buffer_; }
  [[nodiscard]] const Incumbents& nets() const { return nets_; }
  /// See `RunState::result`.
  [[nodiscard]] const Contender& result() const {
    return *(totals_.onTrial ? nets_.fallback : nets_.best);
  }

  /// The first generation of this start is next.
  void endStartup() {
    startupSeconds_ = totals_.startupSeconds + budget_.seconds() - totals_.seconds;
  }

  /// Adds a generation: its counts to the totals, and its metrics and any snapshot to the store.
  /// Its samples and the learner's state are moved out of it.
  void commit(Generation& generation);

  void save() {
    store_.save({totals_, nets_.best->model, nets_.fallback->model, learnerState_}, buffer_);
  }

 private:
  [[nodiscard]] RunTotals totalsAfter(const Generation& generation) const;

  RunStore& store_;
  RunTotals totals_;
  Incumbents nets_;
  Tensors learnerState_;
  ReplayBuffer buffer_{{}};
  Budget budget_{{}, 0, 0};
  double startupSeconds_ = 0;
};

}  // namespace btz
