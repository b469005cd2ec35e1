#include "api/train.h"

#include "api/common/train_progress.h"
#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

struct TrainArguments : TrainOptions {
  bool dryRun = false;
};

void printResult(const std::string& line) {
  logDetail(line);
  std::cout << withoutControls(line, '?') << '\n' << std::flush;
}

std::string summary(const RunTotals& totals) {
  std::string text =
      fmt::format("Trained for {}: {} games, {} positions, {} generations.",
                  clockText(totals.seconds), totals.games, totals.positions, totals.generation);
  if (totals.seconds > totals.startupSeconds) {
    const double inGenerations =
        totals.threadSeconds * (1 - totals.startupSeconds / totals.seconds);
    const double worked = totals.threadSeconds - totals.waitingSeconds();
    text += fmt::format(" Threads worked {:.0f}% of the time.", 100 * worked / inGenerations);
  }
  if (totals.steps == 0) {
    text += " The learner has taken no step yet.";
  } else if (totals.bestGeneration == 0) {
    text += " No trained net has passed the gate yet.";
  }
  return text;
}

void compareWithStart(const TrainResult& trained, Monitor& monitor) {
  if (const auto score = matchAgainstStart(trained, torchBackend(), monitor)) {
    printResult(fmt::format("Against the net that it started from, {} nodes a move: {}",
                            kClosingMoveNodes, describe(*score)));
  } else if (!trained.config.initFrom.empty() && trained.totals.resultGeneration() == 0) {
    printResult(
        "No candidate proved stronger than the net that it started from, so that stays the best.");
  }
}

void suggestNextSteps(const TrainArguments& arguments, const Config& config, const fs::path& root) {
  const std::string run = shellWord(root.string());
  std::string train = "train " + shellWord(arguments.config);
  if (arguments.out) train += " --out " + run;
  for (const std::string& assignment : arguments.overrides) {
    if (!assignment.starts_with("stop.")) train += " --set " + shellWord(assignment);
  }
  train += fmt::format(" --set stop.seconds={:.10g}", 3 * config.stop.seconds);
  if (config.stop.games > 0) train += fmt::format(" --set stop.games={}", 3 * config.stop.games);
  logInfo("");
  logInfo("Next, after `scripts/run` or `btzero`:");
  logInfo("  a longer match:   eval {}", run);
  logInfo("  see how it went:  report {}", run);
  logInfo("  play against it:  play --net {}", run);
  logInfo("  use it elsewhere: export {} --out net.onnx", run);
  logInfo("  train it further: {}", train);
}

void runTrain(const TrainArguments& arguments) {
  if (arguments.dryRun) {
    const Config config = resolveConfig(arguments, torchBackend());
    warnIfUnlimited(config);
    std::cout << ConfigSchema(torchBackend().families).toYaml(config);
    return;
  }
  TerminalMonitor monitor;
  const TrainResult trained = train(arguments, torchBackend(), monitor);
  const LogFile log(trained.run.log(), trained.config.logMegabytes);
  if (!trained.best) {
    logInfo("Stopped before self-play began. The same command starts again.");
    return;
  }
  printResult(summary(trained.totals));
  if (!trained.completed) {
    logInfo("Stopped and saved. The same command resumes.");
    return;
  }
  // It has been said that nothing was trained. A match would only show the search's own strength.
  if (trained.totals.games == 0 && trained.config.initGames.empty()) return;
  printResult(fmt::format("Against the alpha-beta baseline, {} ms a move: {}",
                          kClosingMoveMilliseconds, describe(closingMatch(trained, monitor))));
  compareWithStart(trained, monitor);
  printResult("The net is " + trained.run.best().string());
  suggestNextSteps(arguments, trained.config, trained.run.root);
}

}  // namespace

void addTrain(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "train", "Train a net; the same command again resumes",
                 "configs/quick.yaml --set stop.seconds=120", runTrain);
  arguments.command = commandLine();
  command
      .add_option(
          "CONFIG", arguments.config,
          "A YAML file, a shipped config by its name (quick, standard, ...), or a run to resume")
      ->required();
  command
      .add_option("--out", arguments.out,
                  "The run directory (default: runs/ and the config's name)")
      ->check(notEmpty());
  command
      .add_option("--set", arguments.overrides, "KEY=VALUE, over the config's own; may be repeated")
      ->allow_extra_args(false);
  command.add_flag("--dry-run", arguments.dryRun, "Print the resolved config and write nothing");
}

}  // namespace btz
