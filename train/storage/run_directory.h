#pragma once

#include <optional>
#include <utility>

#include "train/storage/metrics_file.h"
#include "train/storage/run_lock.h"
#include "train/storage/run_start.h"

namespace btz {

/// A run directory, locked for one trainer. It writes in such an order that, whenever it is killed,
/// the newest whole checkpoint and all that it refers to are there.
class RunDirectory {
 public:
  /// Creates or reopens the directory, and takes it back to its newest sound checkpoint. Throws
  /// InputError if it holds something else, is in use, or has a run that `config` cannot continue.
  /// `onAccepted` is called once none of that is so, before any warning of what is taken back.
  RunDirectory(const fs::path& root, const Config& config, const ConfigSchema& schema,
               const LoadInitialNet& loadInitialNet = {},
               const std::function<void(const RunLayout&, const Config&)>& onAccepted = {});

  [[nodiscard]] const RunLayout& layout() const { return layout_; }

  // See RunStart.
  [[nodiscard]] const Config& config() const { return start_.config; }
  [[nodiscard]] const std::optional<Model>& initialNet() const { return start_.initialNet; }
  [[nodiscard]] const std::vector<ConfigSchema::Change>& changes() const { return start_.changes; }
  std::optional<RecordedGames> takeInitialGames() { return std::exchange(start_.initialGames, {}); }

  /// What came of learning the initial games.
  [[nodiscard]] const std::optional<Model>& pretrainedNet() const { return pretrainedNet_; }
  void setPretrainedNet(Model model) { pretrainedNet_ = std::move(model); }

  [[nodiscard]] std::uint64_t savedGeneration() const {
    return saved_ ? saved_->state.totals.generation : 0;
  }
  /// Where the run stands; nothing if it is new.
  [[nodiscard]] std::optional<RunState> savedState() const;

  ReplayBuffer takeBuffer() { return std::move(buffer_); }

  void appendMetrics(const GenerationMetrics& metrics) { metrics_->append(metrics); }
  [[nodiscard]] bool snapshotIsDue(std::uint64_t generation) const {
    return btz::snapshotIsDue(config().snapshots, generation);
  }
  void keepSnapshot(const RunState& state) const;
  /// Does nothing if this generation is saved already.
  void save(const RunState& state, const ReplayBuffer& buffer);

 private:
  void removeUnneeded(const Checkpoint& newest) const;

  RunLayout layout_;
  std::unique_ptr<RunLock> lock_;
  RunStart start_;
  std::optional<Model> pretrainedNet_;
  std::string configText_;
  std::optional<Checkpoint> saved_;
  ReplayBuffer buffer_{{}};
  std::unique_ptr<MetricsFile> metrics_;
};

}  // namespace btz
