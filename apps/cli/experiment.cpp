#include "experiment/experiment.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

struct ExperimentArguments : ExperimentOptions {
  std::vector<std::string> axes;
  std::vector<std::string> extras;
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

void runExperimentCommand(const ExperimentArguments& arguments, Context& context) {
  ExperimentOptions options = static_cast<const ExperimentOptions&>(arguments);
  options.variants = variantsOf(arguments.axes, arguments.extras, context.backend.families);
  context.show(runExperiment(options, context.backend, context.monitor), printVariants);
  logInfo("For the charts: report {}", shellWord(options.base.out.value_or("")));
}

}  // namespace

void addExperiment(CLI::App& app) {
  Command command(app, "experiment", "Train variants of a config over several seeds, and rate them",
                  "quick --out runs/width --vary net.hidden=256,128,512");
  ExperimentArguments& arguments = command.runs(runExperimentCommand);
  TrainOptions& base = arguments.base;
  base.command = commandLine();
  command.option("CONFIG", base.config, "A YAML file, or a shipped config by its name")->required();
  command.text("--out", base.out, "The folder for the runs and results.csv")->required();
  command.list("--set", base.overrides, "KEY=VALUE, for all variants");
  command.list("--vary", arguments.axes,
               "KEY=A,B: an axis of the grid. The first variant is the control");
  command.list("--try", arguments.extras, "'KEY=A KEY=B': one more variant, beside the grid");
  command.number("--seeds", arguments.seeds, ExperimentOptions::kSeedsRange,
                 "Runs of each variant");
  command.number("--games", arguments.games, kGamesRange, "For each run, to rate it");
  command.limit("movetime", arguments.timeControl, "Milliseconds a move (default: 1)");
  command.limit("nodes", arguments.timeControl, "Nodes a move; this ignores how fast a net is")
      ->excludes("--movetime");
  command.threads(arguments.threads, "For each run, and for the matches");
  command.jsonFlag("the result");
}

}  // namespace btz
