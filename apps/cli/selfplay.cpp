#include <fmt/format.h>

#include "api/torch/backend.h"
#include "api/worker.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"
#include "base/text.h"

namespace btz {
namespace {

void runSelfPlay(const WorkOptions& options) {
  TerminalMonitor monitor;
  const auto [runEnded, sent, seconds] = workFor(options, torchBackend(), monitor);
  std::cout << fmt::format("{} Sent {} games and {} positions in {} shards, in {}.\n",
                           runEnded ? "The run has ended." : "Stopped.", sent.games, sent.positions,
                           sent.shards, clockText(seconds));
}

}  // namespace

void addSelfPlay(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "selfplay", "Play games for a trainer that runs elsewhere",
                 "/shared/runs/long --threads 16", runSelfPlay);
  command.add_option("RUN", arguments.run, "The trainer's run directory; it may start later")
      ->check(notEmpty())
      ->required();
  command.add_option("--threads", arguments.threads, "Threads (default: one for each core)")
      ->transform(within(kThreadsRange));
  const std::map<std::string, Device> devices(kDeviceNames.begin(), kDeviceNames.end());
  const auto setDevice = [devices, &device = arguments.device](const std::string& name) {
    device = devices.at(name);
  };
  command.add_option_function<std::string>("--device", setDevice, "Where LibTorch plays")
      ->transform(CLI::IsMember(devices, CLI::ignore_case))
      ->default_str("auto");
  command
      .add_option("--patience", arguments.timeoutSeconds,
                  "Seconds without the trainer's heartbeat, after which it fails")
      ->transform(within(WorkOptions::kTimeoutRange))
      ->capture_default_str();
}

}  // namespace btz
