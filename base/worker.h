#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace btz {

/// A thread that runs one job at a time and lives between jobs, which keeps the per-thread caches
/// of LibTorch and the allocator warm.
class Worker {
 public:
  Worker();
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// The job before this one must have been waited for.
  void start(std::function<void()> job);

  /// Returns when no job is running, and throws what the last one threw.
  void wait();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> job_;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace btz
