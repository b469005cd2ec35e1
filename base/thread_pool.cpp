#include "base/thread_pool.h"

#include <numeric>
#include <system_error>
#include <vector>

#include "base/clock.h"
#include "base/input_error.h"

namespace btz {

ThreadPool::ThreadPool(int size) {
  try {
    while (this->size() < size) helpers_.emplace_back();
  } catch (const std::system_error&) {
    throw InputError(
        "cannot start {} threads, as this process's limits allow only {}; lower --threads, or the "
        "key or option of that name",
        size, this->size());
  }
}

double ThreadPool::run(const std::function<void(int)>& job) {
  std::vector<double> seconds(size());
  std::vector<std::exception_ptr> failures(size());
  const auto timedJob = [&](int thread) {
    const Stopwatch watch;
    try {
      job(thread);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
    seconds[thread] = watch.seconds();
  };
  for (int thread = 1; thread < size(); ++thread) {
    helpers_[thread - 1].start([&timedJob, thread] { timedJob(thread); });
  }
  timedJob(0);
  for (TaskThread& helper : helpers_) helper.wait();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

}  // namespace btz
