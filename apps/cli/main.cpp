#include <cmath>
#include <csignal>
#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "apps/cli/command_line.h"
#include "apps/cli/logging.h"
#include "base/input_error.h"
#include "base/machine.h"
#include "base/task_thread.h"
#include "catalog/version.h"

namespace btz {
namespace {

/// A file that we open would take the number of a closed standard stream, and so be printed into.
void occupyClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

int run(int argc, char** argv) {
  commandLine().assign(argv, argv + argc);
  CLI::App app("Self-play reinforcement learning for Breakthrough and its family", "btzero");
  app.set_version_flag("--version", versionText("btzero"));
  app.require_subcommand(0, 1);
  for (const auto add :
       {addTrain, addSelfPlay, addExperiment, addEval, addRate, addReport, addExport, addEngine,
        addAnalyse, addSolve, addPlay, addGames, addPerft, addBench})
    add(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kBadInput;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace btz

int main(int argc, char** argv) {
  btz::occupyClosedStreams();
  // A file over the user's size limit is then an error with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    btz::startLogging();
    int status = 0;
    btz::runWithEnoughStack([&] { status = btz::run(argc, argv); });
    return status;
  } catch (const btz::InputError& error) {
    btz::reportFailure(error.what());
    return btz::kBadInput;
  } catch (const std::bad_alloc&) {
    btz::reportFailure(std::isinf(btz::reservableBytes(0))
                           ? "out of memory"
                           : "out of memory, under a limit of ulimit -v or -d");
  } catch (const std::exception& error) {
    btz::reportFailure(error.what());
  }
  return btz::kFailure;
}
