#include "experiment/experiment.h"

#include <fmt/format.h>

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

struct ExperimentArguments {
  ExperimentOptions options;
  std::vector<std::string> axes;
  std::vector<std::string> extras;
  bool json = false;
};

void printVariants(const std::vector<VariantResult>& results) {
  std::size_t width = 0;
  for (const VariantResult& result : results) width = std::max(width, result.name.size());
  std::cout << fmt::format("{:{}}    Elo  95% interval  by seed\n", "", width);
  for (const VariantResult& result : results) {
    const auto [mean, margin] = result.lead;
    std::cout << fmt::format("{:{}}  {:+5}  [{:+4}, {:+4}] ", result.name, width, std::lround(mean),
                             std::lround(mean - margin), std::lround(mean + margin));
    for (const double lead : result.leadBySeed)
      std::cout << fmt::format(" {:+4}", std::lround(lead));
    std::cout << '\n';
  }
  for (const VariantResult& result : results) {
    if (!result.noEffect.empty()) std::cout << result.noEffect << '\n';
  }
  const std::size_t seeds = results[0].leadBySeed.size();
  if (seeds == 1) {
    std::cout << "With one seed, the intervals leave out how much two runs of a variant differ.\n";
  } else if (seeds == 2) {
    std::cout
        << "Two seeds say little of how much runs differ; a third narrows the intervals most.\n";
  }
}

void runExperimentCommand(const ExperimentArguments& arguments) {
  ExperimentOptions options = arguments.options;
  options.variants = variantsOf(arguments.axes, arguments.extras, torchBackend().families);
  TerminalMonitor monitor;
  show(runExperiment(options, torchBackend(), monitor), arguments.json, printVariants);
  logInfo("For the charts: report {}", shellWord(options.base.out.value_or("")));
}

}  // namespace

void addExperiment(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "experiment", "Train variants of a config over several seeds, and rate them",
                 "quick --out runs/width --vary net.hidden=256,128,512", runExperimentCommand);
  TrainOptions& base = arguments.options.base;
  base.command = commandLine();
  command.add_option("CONFIG", base.config, "A YAML file, or a shipped config by its name")
      ->required();
  command.add_option("--out", base.out, "The folder for the runs and results.csv")
      ->required()
      ->check(notEmpty());
  command.add_option("--set", base.overrides, "KEY=VALUE, for all variants")
      ->allow_extra_args(false);
  command
      .add_option("--vary", arguments.axes,
                  "KEY=A,B: an axis of the grid. The first variant is the control")
      ->allow_extra_args(false);
  command.add_option("--try", arguments.extras, "'KEY=A KEY=B': one more variant, beside the grid")
      ->allow_extra_args(false);
  command.add_option("--seeds", arguments.options.seeds, "Runs of each variant")
      ->transform(within(ExperimentOptions::kSeedsRange))
      ->capture_default_str();
  command.add_option("--games", arguments.options.games, "For each run, to rate it")
      ->transform(within(kGamesRange))
      ->capture_default_str();
  const auto addLimit = [&control = arguments.options.timeControl, &to = command](
                            const std::string& key, const char* help) {
    return to.add_option_function<std::string>(
        "--" + key, [&control, key](const std::string& value) { control.set(key, value); }, help);
  };
  addLimit("movetime", "Milliseconds a move (default: 1)")
      ->excludes(addLimit("nodes", "Nodes a move; this ignores how fast a net is"));
  command
      .add_option("--threads", arguments.options.threads,
                  "For each run, and for the matches (default: one for each core)")
      ->transform(within(kThreadsRange));
  command.add_flag("--json", arguments.json, "Print the result as JSON");
}

}  // namespace btz
