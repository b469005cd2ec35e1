#include "apps/cli/terminal_monitor.h"

#include <csignal>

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
  line_.emplace([status, watch = Stopwatch()] { return status().line(watch.seconds()); });
}

}  // namespace btz
