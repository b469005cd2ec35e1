#pragma once

#include <map>

#include "base/io/files.h"

namespace btz {

/// The metrics once more, as TensorBoard reads them.
class EventFile {
 public:
  /// For a run whose clock shows `seconds`. It replaces the files of earlier starts, which may hold
  /// generations that a crash took back, so it must be given the whole history again.
  EventFile(const fs::path& folder, double seconds);

  void append(std::map<std::string, double> row);

 private:
  /// When the run would have begun, had it never paused.
  double origin_;
  File file_;
};

}  // namespace btz
