#include "api/train.h"

#include "api/closing_match.h"
#include "api/common/train_progress.h"
#include "apps/cli/command_line.h"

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

void compareWithStart(const TrainResult& trained, Context& context) {
  if (const auto score = matchAgainstStart(trained, context.backend, context.monitor)) {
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
  if (config.stop.generations > 0)
    train += fmt::format(" --set stop.generations={}", 3 * config.stop.generations);
  logInfo("");
  logInfo("Next, after `scripts/run` or `btzero`:");
  logInfo("  a longer match:   eval {}{}", run,
          config.selfPlay.search.lookAhead ? "" : ",option.LookAhead=false");
  logInfo("  see how it went:  report {}", run);
  logInfo("  play against it:  play --net {}", run);
  logInfo("  use it elsewhere: export {} --out net.onnx", run);
  logInfo("  train it further: {}", train);
}

void runTrain(const TrainArguments& arguments, Context& context) {
  if (arguments.dryRun) {
    const Config config = resolveConfig(arguments, context.backend);
    warnIfUnlimited(config);
    std::cout << ConfigSchema(context.backend.families).toYaml(config);
    return;
  }
  const TrainResult trained = train(arguments, context.backend, context.monitor);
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
  // With an untrained net, a match would show only the search's own strength.
  if (trained.totals.games == 0 && trained.config.initGames.empty()) return;
  printResult(
      fmt::format("Against the alpha-beta baseline, {} ms a move{}: {}", kClosingMoveMilliseconds,
                  trained.config.selfPlay.search.lookAhead ? "" : ", the net without look ahead",
                  describe(closingMatch(trained, context.monitor))));
  compareWithStart(trained, context);
  printResult("The net is " + trained.run.best().string());
  suggestNextSteps(arguments, trained.config, trained.run.root);
}

}  // namespace

void addTrain(CLI::App& app) {
  Command command(app, "train", "Train a net; the same command again resumes",
                  "configs/quick.yaml --set stop.seconds=120");
  TrainArguments& arguments = command.runs(runTrain);
  arguments.command = commandLine();
  command
      .option("CONFIG", arguments.config,
              "A YAML file, a shipped config by its name (quick, standard, ...), or a run to "
              "resume. With another --out, a run or RUN@GENERATION is branched")
      ->required();
  command.text("--out", arguments.out, "The run directory (default: runs/ and the config's name)");
  command.list("--set", arguments.overrides, "KEY=VALUE, over the config's own; may be repeated");
  command.flag("--dry-run", arguments.dryRun, "Print the resolved config and write nothing");
}

}  // namespace btz
