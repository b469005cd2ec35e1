
#include "api/worker.h"
#include "apps/cli/command_line.h"

namespace btz {
namespace {

void runSelfPlay(const WorkOptions& options, Context& context) {
  const auto [runEnded, sent, seconds] = workFor(options, context.backend, context.monitor);
  std::cout << fmt::format("{} Sent {} games and {} positions in {} shards, in {}.\n",
                           runEnded ? "The run has ended." : "Stopped.", sent.games, sent.positions,
                           sent.shards, clockText(seconds));
}

}  // namespace

void addSelfPlay(CLI::App& app) {
  Command command(app, "selfplay", "Play games for a trainer that runs elsewhere",
                  "/shared/runs/long --threads 16");
  WorkOptions& arguments = command.runs(runSelfPlay);
  command.text("RUN", arguments.run, "The trainer's run directory; it may start later")->required();
  command.threads(arguments.threads, "Threads");
  const std::map<std::string, Device> devices(kDeviceNames.begin(), kDeviceNames.end());
  const auto setDevice = [devices, &device = arguments.device](const std::string& name) {
    device = devices.at(name);
  };
  command.app()
      .add_option_function<std::string>("--device", setDevice, "Where LibTorch plays")
      ->transform(CLI::IsMember(devices, CLI::ignore_case))
      ->default_str("auto");
  command.number("--patience", arguments.timeoutSeconds, WorkOptions::kTimeoutRange,
                 "Seconds without the trainer's heartbeat, after which it fails");
}

}  // namespace btz
