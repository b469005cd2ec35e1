#include <iostream>

#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/logging.h"
#include "core/types.h"

namespace btz {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

constexpr const char* kNetHelp = "A model file, a run directory, or RUN@GENERATION";

/// Reads a number as a config does (1e3, and 010 is ten), and hands it on in plain digits.
CLI::Validator within(double least, double most) {
  return {[=](std::string& text) {
            const double number = parseNumber(text).value_or(least - 1);
            if (number < least || number > most) {
              return fmt::format("{} is not a number from {} to {}", inQuotes(text), least, most);
            }
            text = fmt::format("{}", number);
            return std::string();
          },
          ""};
}

/// An unset shell variable must not pass for "use the default".
CLI::Validator notEmpty() {
  return {[](const std::string& text) { return text.empty() ? "it is empty" : ""; }, ""};
}

/// Returns the command, and the arguments that it will run with.
template <class Arguments>
std::pair<CLI::App&, Arguments&> addCommand(CLI::App& app, const std::string& name,
                                            const std::string& summary, const std::string& example,
                                            void (*run)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(name, summary);
  command.footer("Example: btzero " + name + ' ' + example);
  command.callback([arguments, run] { run(*arguments); });
  command.add_option_function<std::string>("--log-level", setLogLevel,
                                           "debug, info (the default), warn, error or off");
  return {command, *arguments};
}

void addTrain(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "train", "Train a net; the same command again resumes",
                 "configs/quick.yaml --set stop.seconds=120", runTrain);
  command.add_option("CONFIG", arguments.config, "A YAML file")->required();
  command
      .add_option("--out", arguments.out,
                  "The run directory (default: runs/ and the config's name)")
      ->check(notEmpty());
  command
      .add_option("--set", arguments.overrides, "KEY=VALUE, over the config's own; may be repeated")
      ->allow_extra_args(false);
  command.add_flag("--dry-run", arguments.dryRun, "Print the resolved config and write nothing");
}

void addEval(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "eval", "Play a match", "runs/quick --against runs/quick@0", runEval);
  command
      .add_option("NET", arguments.player,
                  std::string(kNetHelp) + "; or baseline, rollouts, random, engine:COMMAND")
      ->required();
  command.add_option("--against", arguments.against, "The opponent, named in the same way")
      ->capture_default_str();
  command.add_option("--game", arguments.game,
                     "The game, where no net names it (default: breakthrough)");
  command.add_option("--games", arguments.games, "Games; each opening is played with both colours")
      ->transform(within(1, 1e6))
      ->capture_default_str();
  command
      .add_option("--movetime", arguments.movetime,
                  "Milliseconds a move (default: 10, unless --nodes is given)")
      ->transform(within(0.01, 1e7));
  command.add_option("--nodes", arguments.nodes, "Nodes a move")->transform(within(1, 1e9));
  command.add_option("--threads", arguments.threads, "Games at once (default: one for each core)")
      ->transform(within(1, 1024));
  command.add_option("--seed", arguments.seed, "Chooses the openings")
      ->transform(within(0, 1e15))
      ->capture_default_str();
  command.add_flag("--json", arguments.json, "Print the result as JSON");
}

void addExport(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "export", "Write a net as ONNX", "runs/quick --out quick.onnx", runExport);
  command.add_option("NET", arguments.net, kNetHelp)->required();
  command.add_option("--out", arguments.out, "FILE.onnx")->required();
}

void addEngine(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "engine", "Speak UGI on standard input and output",
                                         "--net runs/quick", runEngine);
  CLI::Option* net = command.add_option("--net", arguments.net, kNetHelp)->check(notEmpty());
  command.add_flag("--baseline", arguments.baseline, "Play by alpha-beta instead")->excludes(net);
  command.add_option("--game", arguments.game, "The game (default: the net's, or breakthrough)");
}

void addPerft(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "perft", "Count the move sequences of a length",
                                         "5 --game breakthrough-6x6", runPerft);
  command.add_option("DEPTH", arguments.depth, "Plies")
      ->required()
      ->transform(within(0, kMaxGamePlies));
  command.add_option("--game", arguments.game, "The game")->capture_default_str();
  command.add_option("--fen", arguments.fen, "The position (default: the start)")
      ->check(notEmpty());
}

void addBench(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "bench", "Measure each stage's speed on one thread", "--json", runBench);
  command.add_flag("--json", arguments.json, "Print the results as JSON");
}

int run(int argc, char** argv) {
  CLI::App app("Self-play reinforcement learning for Breakthrough and its family", "btzero");
  app.set_version_flag("--version", "btzero " BTZERO_VERSION);
  app.require_subcommand(0, 1);
  for (const auto add : {addTrain, addEval, addExport, addEngine, addPerft, addBench}) add(app);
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
  try {
    btz::startLogging();
    return btz::run(argc, argv);
  } catch (const btz::InputError& error) {
    btz::reportFailure(error.what());
    return btz::kBadInput;
  } catch (const std::bad_alloc&) {
    btz::reportFailure("out of memory");
  } catch (const std::exception& error) {
    btz::reportFailure(error.what());
  }
  return btz::kFailure;
}
