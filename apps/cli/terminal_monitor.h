#pragma once

#include <future>
#include <thread>

#include "api/common/monitor.h"

namespace btz {

/// Stops work on Ctrl-C, and shows progress on standard error: one line that is redrawn on a
/// terminal, and a plain line every few seconds anywhere else.
class TerminalMonitor final : public Monitor {
 public:
  /// From the first call on, Ctrl-C, SIGTERM and SIGHUP only raise the flag.
  const std::atomic<bool>& interrupt() override;

  void show(const std::function<Status()>& status) override;
  void hide() override;

 private:
  std::promise<void> hidden_;
  std::thread showing_;
};

}  // namespace btz
