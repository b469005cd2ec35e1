#pragma once

#include <filesystem>

namespace btz {

/// The tightest limits on a process's control group and on those above it; infinite where there is
/// none. Slurm and systemd limit a group far from the root, and often not the process's own.
/// libuv reads only the memory limit of the process's own group, so it would miss those.
struct CgroupLimits {
  double cores;
  double memoryBytes;
};

/// Of this process, by cgroup v1 or v2. `root` is where /proc and /sys are.
CgroupLimits cgroupLimits(const std::filesystem::path& root = "/");

}  // namespace btz
