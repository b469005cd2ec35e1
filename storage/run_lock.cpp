#include "storage/run_lock.h"

#include <algorithm>
#include <mutex>
#include <set>

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/input_error.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::string_view kMarkerOpening = "btzero run, format ";
constexpr int kFormatVersion = 2;

[[noreturn]] void refuse(const RunLayout& run, const std::system_error& error) {
  throw InputError("cannot use {} as a run directory: {}", inQuotes(run.root.string()),
                   error.code().message());
}

std::mutex openMarkersMutex;
std::set<int> openMarkers;

/// Runs in a forked child. It shares the trainer's open files, and would hold their locks after the
/// trainer has ended.
void leaveMarkersToParent() {
  const int nothing = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  // Closing would free the descriptor's number, which a `File` still holds.
  for (const int descriptor : openMarkers) ::dup2(nothing, descriptor);
  ::close(nothing);
  openMarkersMutex.unlock();
}

fs::path markerInItsFolder(const RunLayout& run) {
  fs::create_directories(run.root);
  return run.marker();
}

void lock(const File& marker, const RunLayout& run) {
  if (::flock(marker.descriptor(), LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (cause == EWOULDBLOCK) throw InputError("another trainer is running in {}", run.root.string());
  // Some clusters' file systems have no locks at all, and no run could be trained there.
  logWarning(
      "Cannot lock {}: {}. Nothing keeps a second trainer out of this run, and two would delete "
      "each other's files.",
      run.marker().string(), std::generic_category().message(cause));
}

/// Nothing if the marker is new or damaged.
std::optional<long long> formatIn(std::string_view marker) {
  if (!marker.starts_with(kMarkerOpening)) return std::nullopt;
  return parseInteger(trimmed(marker.substr(kMarkerOpening.size())));
}

}  // namespace

bool holdsNothing(const fs::path& folder) {
  return std::ranges::all_of(filesIn(folder),
                             [](const fs::path& path) { return path.filename() == ".DS_Store"; });
}

bool isRun(const fs::path& folder) {
  const RunLayout run{folder};
  return isReachable(run.marker()) || !generationsIn(run.checkpoints()).empty();
}

void requireRunOrEmpty(const RunLayout& run) {
  const std::string root = run.root.string();
  try {
    if (!fs::exists(run.root) || fs::exists(run.marker())) return;
    if (!fs::is_directory(run.root))
      throw InputError("{} is a file; choose a folder with --out", root);
    if (!generationsIn(run.checkpoints()).empty()) {
      throw InputError("{} has checkpoints, but {} is missing; to resume, create that file, empty",
                       root, run.marker().string());
    }
    if (!holdsNothing(run.root)) {
      throw InputError("{} is not empty and holds no btzero run; choose another folder with --out",
                       root);
    }
  } catch (const std::system_error& error) {
    refuse(run, error);
  }
}

RunLock::Marker::Marker(const fs::path& path) : File(path, O_RDWR | O_CREAT) {
  [[maybe_unused]] static const int kRegistered = ::pthread_atfork(
      [] { openMarkersMutex.lock(); }, [] { openMarkersMutex.unlock(); }, leaveMarkersToParent);
  const std::scoped_lock guard(openMarkersMutex);
  openMarkers.insert(descriptor());
}

RunLock::Marker::~Marker() {
  // Closing is not enough: a child that was forked a moment ago may still share the file.
  ::flock(descriptor(), LOCK_UN);
  const std::scoped_lock guard(openMarkersMutex);
  openMarkers.erase(descriptor());
}

RunLock::RunLock(const RunLayout& run) try : marker_(markerInItsFolder(run)) {
  lock(marker_, run);
  // Through the descriptor that has the lock: on SMB, no other may read the file.
  const std::string text = marker_.head(100);
  const std::optional<long long> format = formatIn(text);
  if (format && *format > kFormatVersion) {
    throw InputError(
        "{} is a run of format {}, and this btzero reads up to {}: it may take a newer one",
        run.root.string(), *format, kFormatVersion);
  }
  // Going on is safe, since a checkpoint states its own format.
  if (!format && !text.empty())
    logWarning("{} was damaged, and is written anew.", run.marker().string());
  isCurrent_ = format == kFormatVersion;
} catch (const std::system_error& error) {
  refuse(run, error);
}

void RunLock::markCurrentFormat() {
  if (isCurrent_) return;
  marker_.truncate(0);
  marker_.write(fmt::format("{}{}\n", kMarkerOpening, kFormatVersion));
  marker_.sync();
}

}  // namespace btz
