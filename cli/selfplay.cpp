#include <iostream>

#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/torch_backend.h"
#include "train/workers/remote_player.h"

namespace btz {

void runSelfPlay(const SelfPlayArguments& arguments) {
  const RunLayout run{arguments.run};
  if (std::error_code absent; fs::is_regular_file(run.root, absent)) {
    throw InputError("{} is a file; selfplay takes the directory of a run",
                     inQuotes(arguments.run));
  }
  std::ignore = chooseDevice(arguments.device);
  if (std::error_code absent; !fs::exists(run.bulletin(), absent)) {
    spdlog::info("Waiting up to {} for a trainer in {}.", clockText(arguments.patience),
                 arguments.run);
  }

  const ConfigSchema schema(architectureFamilies());
  RemotePlayer player(run,
                      {.threads = arguments.threads.value_or(availableCores()),
                       .device = arguments.device,
                       .patienceSeconds = arguments.patience},
                      schema, torchBackend);
  const Stopwatch watch;
  const bool ended = player.work(catchInterrupts());
  const auto [shards, games, positions] = player.totals();
  std::cout << fmt::format("{} Sent {} games and {} positions in {} shards, in {}.\n",
                           ended ? "The run has ended." : "Stopped.", games, positions, shards,
                           clockText(watch.seconds()));
}

}  // namespace btz
