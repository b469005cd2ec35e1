#include "apps/cli/terminal_monitor.h"

#include <csignal>
#include <cstdio>

#include <sys/ioctl.h>
#include <unistd.h>

#include "apps/cli/logging.h"
#include "base/clock.h"

namespace btz {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<double> interruptedAt = kForever;

/// The first signal asks the work to stop, and a second Ctrl-C ends the program at once.
void onSignal(int signal) {
  // `timeout` and other wrappers may deliver one signal twice.
  constexpr double kEchoSeconds = 0.02;
  if (!interrupted.exchange(true)) {
    interruptedAt = now();
  } else if (signal == SIGINT && now() > interruptedAt + kEchoSeconds) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

/// A line that wrapped could not be redrawn in place.
std::string fitted(const std::string& text) {
  winsize window{};
  const bool known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return text.substr(0, (known ? window.ws_col : 80) - 1);
}

void showUntil(const std::future<void>& hidden, const std::function<Status()>& status) {
  const bool terminal = errorsGoToTerminal();
  const std::chrono::milliseconds interval(terminal ? 200 : 5000);
  for (const Stopwatch watch; hidden.wait_for(interval) == std::future_status::timeout;) {
    const std::string line = status().line(watch.seconds());
    std::fputs((terminal ? '\r' + fitted(line) + "\033[K" : line + '\n').c_str(), stderr);
  }
  if (terminal) std::fputs("\r\033[K", stderr);
}

}  // namespace

const std::atomic<bool>& TerminalMonitor::interrupt() {
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup asks for SIGHUP to be ignored, and must get its way.
    struct sigaction inherited{};
    ::sigaction(signal, nullptr, &inherited);
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
  // Ctrl-C also ends the `tee` that we may be writing to; that must not stop the save.
  std::signal(SIGPIPE, SIG_IGN);
  return interrupted;
}

void TerminalMonitor::show(const std::function<Status()>& status) {
  hide();
  hidden_ = {};
  if (progressIsWanted()) showing_ = std::thread(showUntil, hidden_.get_future(), status);
}

void TerminalMonitor::hide() {
  if (!showing_.joinable()) return;
  hidden_.set_value();
  showing_.join();
}

}  // namespace btz
