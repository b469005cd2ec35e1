#pragma once

#include <deque>
#include <functional>

#include "base/range.h"
#include "base/task_thread.h"

namespace btz {

/// For a setting that counts threads.
inline constexpr Range kThreadsRange = Range::integers(1, 1024);

/// A fixed number of threads that run one job side by side. The caller is thread 0.
class ThreadPool {
 public:
  /// Throws InputError if the system allows fewer.
  explicit ThreadPool(int size);

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs job(thread) on every thread and returns the seconds that they worked, added up. If any
  /// throws, so does this, once all have ended.
  double run(const std::function<void(int)>& job);

 private:
  std::deque<TaskThread> helpers_;
};

}  // namespace btz
