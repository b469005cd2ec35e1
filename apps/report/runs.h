#pragma once

#include "apps/report/history.h"
#include "apps/report/openings.h"
#include "base/io/json.h"
#include "storage/config_changes.h"
#include "storage/layout/run_layout.h"
#include "train/config/schema.h"

namespace btz {

/// A net that a run has kept.
struct KeptNet {
  /// As a player is named.
  std::string player;
  std::uint64_t generation;
  /// The training that it has had, in the unit of the charts.
  double x;
  bool isSnapshot;
};

/// Where a run went on with another config.
struct ReportedChange {
  ConfigChanges changes;
  /// In the unit of the charts.
  double x;
};

/// What a run's directory says of it.
struct ReportedRun {
  /// `x` is as for `History`. Throws InputError.
  ReportedRun(RunLayout layout, const std::string& x, Families families);

  RunLayout run;
  std::string name;
  Game game{kDefaultGame};
  /// "sparse 256".
  std::string net;
  std::map<std::string, std::string> settings;
  std::string configText;
  std::vector<nlohmann::json> starts;
  std::vector<ReportedChange> changes;
  History history;
  OpeningCounts openings;
  /// Oldest first: its snapshots, and its best net if that is newer.
  std::vector<KeptNet> nets;
};

/// Leaves out of the runs' names the folders with which all their paths begin or end.
void nameByWhatDiffers(std::span<ReportedRun> runs);

/// Runs that differ in their seeds, and in nothing else.
struct RunGroup {
  std::string label;
  const char* colour;
  std::vector<const ReportedRun*> runs;
};

std::vector<RunGroup> groupBySettings(std::span<const ReportedRun> runs);

}  // namespace btz
