#pragma once

#include <optional>
#include <string>

#include <sys/types.h>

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
  void writeLine(const std::string& line) const;

  /// Nothing if the process has ended, or has not finished a line by the cutoff.
  std::optional<std::string> readLine(const Cutoff& cutoff);

 private:
  pid_t process_ = 0;
  int input_ = -1;
  int output_ = -1;
  std::string unread_;
};

}  // namespace btz
