#pragma once

#include <mutex>

#include "api/common/monitor.h"
#include "base/clock.h"

namespace btz {

/// For work that runs on one thread while another asks how it goes, and may stop it.
class PolledMonitor final : public Monitor {
 public:
  const std::atomic<bool>& interrupt() override { return stopped_; }

  void show(const std::function<Status()>& status) override {
    const std::scoped_lock lock(mutex_);
    status_ = status;
    watch_ = {};
  }
  void hide() override { show(nullptr); }

  void stop() { stopped_ = true; }

  /// Empty if nothing is shown.
  std::string line() {
    const std::scoped_lock lock(mutex_);
    return status_ ? status_().line(watch_.seconds()) : "";
  }

 private:
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::function<Status()> status_;
  Stopwatch watch_;
};

}  // namespace btz
