// How the trainer and its workers poll a shared file system.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "base/clock.h"
#include "base/system/log.h"

namespace btz {

/// Sleeps between polls. The longer a wait has been, the less a delay matters, and the less the
/// file server is asked.
inline void backOff(const Stopwatch& waited, double leastSeconds) {
  sleepFor(std::clamp(waited.seconds() / 20, leastSeconds, 0.5));
}

/// Reports a fault once, however often it comes in a row.
class RepeatedWarning {
 public:
  void tryingAgain(const std::string& fault) {
    if (std::exchange(last_, fault) != fault) logWarning("{}; trying again", fault);
  }

 private:
  std::string last_;
};

}  // namespace btz
