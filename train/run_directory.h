#pragma once

#include <memory>
#include <optional>

#include "train/checkpoint.h"
#include "train/config/schema.h"
#include "train/run_layout.h"

namespace btz {

/// A trainer's hold on a run directory. It writes in such an order that, whenever it is killed,
/// the newest whole checkpoint and all that it refers to are there.
class RunDirectory {
 public:
  /// Creates or reopens the directory, and reads its newest sound checkpoint. Throws InputError if
  /// it holds something else, is in use, or has a run that `config` cannot continue.
  RunDirectory(const fs::path& root, const Config& config, const ConfigSchema& schema);

  [[nodiscard]] const RunLayout& layout() const { return layout_; }

  /// Where the run stands; nothing if it is new.
  [[nodiscard]] std::optional<RunState> savedState() const;
  /// The keys that differ from when it was last started.
  [[nodiscard]] const std::vector<ConfigSchema::Change>& changes() const { return changes_; }

  /// A damaged chunk costs its positions and the older ones, with a warning, but not the run.
  ReplayBuffer loadBuffer(const Config& config);

  void appendMetrics(const std::string& line);
  void keepSnapshot(const RunState& state) const;
  /// Does nothing if this generation is saved already.
  void save(const RunState& state, const ReplayBuffer& buffer);

 private:
  void checkFormat();
  void readNewestCheckpoint();
  void removeUnneeded(const Checkpoint& newest) const;

  RunLayout layout_;
  File marker_;
  std::string configText_;
  std::vector<ConfigSchema::Change> changes_;
  std::optional<Checkpoint> saved_;
  std::unique_ptr<File> metrics_;
  std::uint64_t metricsBytes_ = 0;
};

}  // namespace btz
