#include "cli/signals.h"

#include <csignal>
#include <initializer_list>

namespace btz {

const std::atomic<bool>& catchInterrupts() {
  static std::atomic<bool> interrupted = false;
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup asks for SIGHUP to be ignored, and must get its way.
    struct sigaction inherited{};
    ::sigaction(signal, nullptr, &inherited);
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
  // Ctrl-C also ends the `tee` that we may be writing to; that must not stop the save.
  std::signal(SIGPIPE, SIG_IGN);
  // A file over the user's size limit is then an error with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  return interrupted;
}

}  // namespace btz
