#pragma once

#include <filesystem>

namespace btz {

/// The tightest limits on a process's control group and on those above it; infinite where there is
/// none. Slurm and systemd often limit the memory of a group above the process's own, which libuv's
/// uv_get_constrained_memory does not look at.
struct CgroupLimits {
  double cores;
  double memoryBytes;
};

/// Of this process, by cgroup v1 or v2. `root` is where /proc and /sys are.
CgroupLimits cgroupLimits(const std::filesystem::path& root = "/");

}  // namespace btz
