#include "base/machine.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <thread>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/cgroup.h"
#include "base/task_thread.h"

namespace btz {
namespace {

/// glibc reserves a heap for each thread, up to a number for each of the machine's cores.
constexpr double kHeapBytes = 64 << 20;
constexpr double kHeapsPerCore = 8;

double pageBytes() { return static_cast<double>(::sysconf(_SC_PAGESIZE)); }

double limitOn(int resource) {
  rlimit limit{};
  const bool isSet = ::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return isSet ? static_cast<double>(limit.rlim_cur) : std::numeric_limits<double>::infinity();
}

}  // namespace

int availableCores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::min<double>(cores, std::ceil(cgroupLimits().cores))));
}

double availableMemoryBytes() {
  const double machine = static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * pageBytes();
  return std::min({machine, cgroupLimits().memoryBytes, reservableBytes(0)});
}

double reservableBytes(int moreThreads) {
  // In pages; they stay 0 where there is no such file.
  double mapped = 0;
  double data = 0;
  double other = 0;
  std::ifstream("/proc/self/statm") >> mapped >> other >> other >> other >> other >> data;
  const double stacks = 1.0 * moreThreads * TaskThread::kStackBytes;
  const double heaps =
      std::min<double>(moreThreads, kHeapsPerCore * std::thread::hardware_concurrency());
  const double left = std::min(limitOn(RLIMIT_AS) - mapped * pageBytes() - heaps * kHeapBytes,
                               limitOn(RLIMIT_DATA) - data * pageBytes());
  return std::max(0.0, left - stacks);
}

}  // namespace btz
