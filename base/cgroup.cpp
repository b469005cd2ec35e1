#include "base/cgroup.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace btz {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// Where there is no limit, the file is missing, or begins with "max" or -1.
void lowerTo(CgroupLimits& limits, const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  const bool hasQuota = std::ifstream(group / "cpu.max") >> quota >> period ||
                        (std::ifstream(group / "cpu.cfs_quota_us") >> quota &&
                         std::ifstream(group / "cpu.cfs_period_us") >> period);
  if (hasQuota && quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);

  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (double bytes = 0; std::ifstream(group / name) >> bytes) {
      limits.memoryBytes = std::min(limits.memoryBytes, bytes);
    }
  }
}

}  // namespace

CgroupLimits cgroupLimits(const std::filesystem::path& root) {
  CgroupLimits limits{.cores = kNoLimit, .memoryBytes = kNoLimit};
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH. v1 has a tree for each list of controllers; v2 names
  // none.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    // The top counts too: a container may have its own group mounted there.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    lowerTo(limits, group);
    for (const auto& part : std::filesystem::path(path).relative_path())
      lowerTo(limits, group /= part);
  }
  return limits;
}

}  // namespace btz
