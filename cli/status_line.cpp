#include "cli/status_line.h"

#include <algorithm>
#include <cstdio>

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/logging.h"

namespace btz {
namespace {

/// A line that wrapped could not be redrawn in place.
std::string fitted(const std::string& text) {
  winsize window{};
  const bool known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return text.substr(0, (known ? window.ws_col : 80) - 1);
}

}  // namespace

std::string progressBar(double shareDone, double seconds) {
  constexpr int kWidth = 16;
  const double share = std::clamp(shareDone, 0.0, 1.0);
  const auto filled = static_cast<std::size_t>(share * kWidth);
  const std::string bar = '[' + std::string(filled, '#') + std::string(kWidth - filled, '-') + ']';
  return share > 0 ? bar + ' ' + clockText(seconds / share - seconds) + " left" : bar;
}

StatusLine::StatusLine(std::function<std::string()> text)
    : text_(std::move(text)), thread_([this] { show(); }) {}

StatusLine::~StatusLine() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  closed_.notify_all();
  thread_.join();
}

void StatusLine::show() {
  if (!progressIsWanted()) return;
  const bool terminal = errorsGoToTerminal();
  const std::chrono::milliseconds interval(terminal ? 200 : 5000);
  std::unique_lock lock(mutex_);
  while (!closed_.wait_for(lock, interval, [this] { return closing_; })) {
    if (terminal) {
      std::fprintf(stderr, "\r%s\033[K", fitted(text_()).c_str());
    } else {
      std::fprintf(stderr, "%s\n", text_().c_str());
    }
  }
  if (terminal) std::fputs("\r\033[K", stderr);
}

}  // namespace btz
