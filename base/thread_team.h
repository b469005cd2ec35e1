#pragma once

#include <functional>
#include <vector>

#include "base/worker.h"

namespace btz {

/// The cores that this process may use, which a scheduler or a container may have narrowed.
int availableCores();

/// A fixed number of threads that run one job side by side. The caller is thread 0.
class ThreadTeam {
 public:
  explicit ThreadTeam(int size) : helpers_(size - 1) {}

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs job(thread) on every thread and returns the seconds that they worked, added up. If any
  /// throws, so does this, once all have ended.
  double run(const std::function<void(int)>& job);

 private:
  std::vector<Worker> helpers_;
};

}  // namespace btz
