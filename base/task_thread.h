#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>

#include <pthread.h>

#include "base/log_context.h"

namespace btz {

/// A thread that runs its jobs in order and lives between them, which keeps the per-thread caches
/// of LibTorch and the allocator warm.
class TaskThread {
 public:
  /// What the deepest searches need. A system's default can be a sixteenth of it.
  static constexpr std::size_t kStackBytes = 8 << 20;

  /// Throws std::system_error if the system allows no more threads.
  TaskThread();
  ~TaskThread();
  TaskThread(const TaskThread&) = delete;
  TaskThread& operator=(const TaskThread&) = delete;

  void start(std::function<void()> job);

  /// Returns when all jobs are done, and throws what the last to fail threw.
  void wait();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first is running.
  std::deque<std::function<void()>> jobs_;
  std::exception_ptr failure_;
  std::weak_ptr<OpenLogFile> makersLogFile_ = threadsLogFile;
  bool closing_ = false;
  /// Not a std::thread, whose stack cannot be chosen.
  pthread_t thread_{};
};

/// For `main`: runs the job on a `TaskThread` if the program was started with a smaller stack.
void runWithEnoughStack(const std::function<void()>& job);

}  // namespace btz
