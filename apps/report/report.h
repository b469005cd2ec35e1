#pragma once

#include "api/common/tournament.h"

namespace btz {

struct ReportOptions : RatingOptions {
  /// Runs, or folders of them.
  std::vector<std::string> runs;
  /// By default report.html, in the run or folder if only one is named.
  std::optional<std::string> out;
  /// A CSV file for all that is plotted.
  std::optional<std::string> data;
  /// "seconds", "games" or "positions".
  std::string x = "seconds";
};

/// Rates the runs' snapshots, writes the page, and returns its path. Throws InputError.
fs::path writeReport(const ReportOptions& options, const Backend& backend, Monitor& monitor);

}  // namespace btz
