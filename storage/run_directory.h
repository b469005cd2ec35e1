#pragma once

#include <optional>
#include <utility>

#include "storage/branch.h"
#include "storage/metrics_file.h"
#include "storage/run_lock.h"
#include "storage/run_start.h"
#include "train/pretraining.h"

namespace btz {

/// A run directory, locked for one trainer. It writes in such an order that, whenever it is killed,
/// the newest whole checkpoint and all that it refers to are there.
class RunDirectory final : public RunStore {
 public:
  /// Creates or reopens the directory, and takes it back to its newest sound checkpoint. Throws
  /// InputError if it holds something else, is in use, or has a run that `config` cannot continue.
  /// `onAccepted` is called after those checks, and before any warning about what is taken back.
  /// With a `branch`, the run is new, and begins as a copy from there.
  RunDirectory(const fs::path& root, const Config& config, const ConfigSchema& schema,
               const std::function<void(const RunLayout&, const Config&)>& onAccepted = {},
               const std::optional<BranchPoint>& branch = {});

  [[nodiscard]] const RunLayout& layout() const override { return layout_; }
  [[nodiscard]] const Config& config() const override { return start_.config; }
  [[nodiscard]] const RunStart& start() const { return start_; }
  std::optional<RecordedGames> takeInitialGames() { return std::exchange(start_.initialGames, {}); }

  /// Makes what was learned from those games the run's first net, and records it.
  void setPretrained(const RecordedGames& games, Pretrained learned);

  /// Set if this start has made the run, as a branch.
  [[nodiscard]] const std::optional<BranchPoint>& branch() const { return branch_; }
  /// The generation that this start goes on from.
  [[nodiscard]] std::uint64_t startGeneration() const { return startGeneration_; }

  RunOrigin takeOrigin() override { return std::move(origin_); }
  void appendMetrics(const Generation& generation) override { metrics_->append(generation); }
  void keepSnapshot(std::uint64_t generation, const Model& net) override;
  void save(RunState state, const ReplayBuffer& buffer) override;
  /// Brings best.safetensors up to date between two saves.
  void saveBest(const Model& net) const { saveModel(layout_.best(), net); }

 private:
  void removeUnneeded(const Checkpoint& newest) const;

  RunLayout layout_;
  std::optional<BranchPoint> branch_;
  /// Until a new branch is first saved, `saved_` is its parent's.
  bool lacksCheckpoint_;
  std::unique_ptr<RunLock> lock_;
  RunStart start_;
  RunOrigin origin_;
  std::uint64_t startGeneration_ = 0;
  std::string configText_;
  std::optional<Checkpoint> saved_;
  std::unique_ptr<MetricsFile> metrics_;
};

}  // namespace btz
