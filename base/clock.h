#pragma once

#include <atomic>
#include <chrono>
#include <limits>
#include <thread>

namespace btz {

inline constexpr double kForever = std::numeric_limits<double>::infinity();

/// Seconds on a steady clock, from an arbitrary origin.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline void sleepFor(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return now() - start_; }

 private:
  double start_ = now();
};

/// When work must end: at a moment on now()'s clock, or as soon as a flag is raised.
struct Cutoff {
  double at = kForever;
  const std::atomic<bool>* flag = nullptr;

  [[nodiscard]] bool flagged() const {
    return flag != nullptr && flag->load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool reached() const { return flagged() || (at != kForever && now() >= at); }
};

/// Watches a cutoff from a loop whose turns may take a microsecond or a millisecond. It reads the
/// clock only as often as it must, and says stop when one more stretch would overrun.
class CutoffWatch {
 public:
  explicit CutoffWatch(const Cutoff& cutoff) : cutoff_(cutoff) {}

  [[nodiscard]] bool reached() {
    if (--turnsUntilLook_ > 0) return false;
    const double time = now();
    const double stretch = time - lastLook_;
    if (stretch < kShortStretchSeconds && stride_ < kLongestStride) stride_ *= 2;
    lastLook_ = time;
    const bool over = cutoff_.flagged() || time + stretch >= cutoff_.at;
    turnsUntilLook_ = over ? 0 : stride_;
    return over;
  }

 private:
  static constexpr double kShortStretchSeconds = 10e-6;
  static constexpr int kLongestStride = 256;

  Cutoff cutoff_;
  double lastLook_ = now();
  int stride_ = 1;
  int turnsUntilLook_ = 1;
};

}  // namespace btz
