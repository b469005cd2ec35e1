#include "base/thread_team.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

#ifdef __linux__
#include <sched.h>
#endif

#include "base/clock.h"

namespace btz {

int availableCores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  // A container's share; without one, the file begins with "max".
  double quota = 0;
  double period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
  }
#endif
  return std::max(1, cores);
}

double ThreadTeam::run(const std::function<void(int)>& job) {
  std::vector<double> seconds(size());
  std::vector<std::exception_ptr> failures(size());
  const auto share = [&](int thread) {
    const Stopwatch watch;
    try {
      job(thread);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
    seconds[thread] = watch.seconds();
  };
  for (int thread = 1; thread < size(); ++thread) {
    helpers_[thread - 1].start([&share, thread] { share(thread); });
  }
  share(0);
  for (Worker& helper : helpers_) helper.wait();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

}  // namespace btz
