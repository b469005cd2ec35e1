#pragma once

#include <optional>

#include "api/common/monitor.h"
#include "apps/cli/status_line.h"

namespace btz {

/// Shows progress as a status line, and stops work on Ctrl-C.
class TerminalMonitor final : public Monitor {
 public:
  /// From the first call on, Ctrl-C, SIGTERM and SIGHUP only raise the flag.
  const std::atomic<bool>& interrupt() override;

  void show(const std::function<Status()>& status) override;
  void hide() override { line_.reset(); }

 private:
  std::optional<StatusLine> line_;
};

}  // namespace btz
