#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/clock.h"

namespace btz {

/// A shell command that we talk to in lines. It ends, with all that it started, when this does.
class Subprocess {
 public:
  explicit Subprocess(const std::string& command);
  ~Subprocess();
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  /// A process that has ended or stopped reading shows as silence on the next read.
  void writeLine(const std::string& line);

  /// Nothing if the process has ended, or has not finished a line by the deadline or within 1 MiB.
  std::optional<std::string> readLine(const Deadline& deadline);

  /// It has closed its output, as it does when it ends.
  [[nodiscard]] bool ended() const;

 private:
  struct EventLoop;
  std::unique_ptr<EventLoop> loop_;
};

}  // namespace btz
