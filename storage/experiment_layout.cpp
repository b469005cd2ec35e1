#include "storage/experiment_layout.h"

#include <algorithm>

namespace btz {

bool ExperimentLayout::exists() const {
  if (isPresent(marker())) return true;
  // Release 2 left no marker, and its folders are known by their runs.
  if (!isPresent(runs()) || !fs::is_directory(runs())) return false;
  const bool onlyRuns = !isPresent(results()) && !isPresent(matches());
  return std::ranges::any_of(filesIn(runs()), [&](const fs::path& path) {
    const RunLayout run{path};
    return path.filename().string().find(",seed=") != std::string::npos &&
           (isPresent(finishedMarker(run)) || (onlyRuns && isPresent(run.marker())));
  });
}

}  // namespace btz
