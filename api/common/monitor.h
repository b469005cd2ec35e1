#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

namespace btz {

struct Status {
  /// From 0 to 1, where that is known.
  std::optional<double> shareDone;
  std::string text;

  /// With a bar if it has a share, for work that has taken `seconds` so far.
  [[nodiscard]] std::string line(double seconds) const;
};

/// How a caller follows and stops long work. This one shows nothing, and never stops it.
class Monitor {
 public:
  virtual ~Monitor() = default;

  /// First called when work begins that can stop cleanly, which it does once this is raised.
  virtual const std::atomic<bool>& interrupt() { return never_; }

  /// Until `hide` returns, `status` may be called from any thread.
  virtual void show(const std::function<Status()>& /*status*/) {}
  virtual void hide() {}

 private:
  std::atomic<bool> never_ = false;
};

/// Shows a status for as long as it exists.
class ShownStatus {
 public:
  ShownStatus(Monitor& monitor, const std::function<Status()>& status) : monitor_(monitor) {
    monitor.show(status);
  }
  ~ShownStatus() { monitor_.hide(); }
  ShownStatus(const ShownStatus&) = delete;
  ShownStatus& operator=(const ShownStatus&) = delete;

 private:
  Monitor& monitor_;
};

}  // namespace btz
