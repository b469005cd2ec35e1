#include <iostream>

#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/engine.h"
#include "cli/logging.h"
#include "cli/torch_backend.h"
#include "core/types.h"

namespace btz {
namespace {

constexpr const char* kPlayerHelp =
    "A net (model file, run directory, RUN@GENERATION, shipped), baseline, rollouts, random or "
    "engine:COMMAND. Settings of its own may follow: baseline,depth=4 or NET,option.Threads=2";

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

/// A mistyped name must not cost another file its content.
CLI::Validator endsIn(const std::vector<std::string>& endings) {
  return {[=](const std::string& name) {
            const auto fits = [&](const std::string& ending) {
              return lowerCase(name).ends_with(ending);
            };
            return std::ranges::any_of(endings, fits)
                       ? ""
                       : "the name must end in " + joined(endings, " or ");
          },
          ""};
}

CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& summary,
                     const std::string& example) {
  CLI::App& command = *app.add_subcommand(name, summary);
  command.footer("Example: btzero " + name + ' ' + example);
  command.add_option_function<std::string>("--log-level", setLogLevel,
                                           "debug, info (the default), warn, error or off");
  return command;
}

/// Returns the command, and the arguments that it will run with.
template <class Arguments>
std::pair<CLI::App&, Arguments&> addCommand(CLI::App& app, const std::string& name,
                                            const std::string& summary, const std::string& example,
                                            void (*run)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = addCommand(app, name, summary, example);
  command.callback([arguments, run] { run(*arguments); });
  return {command, *arguments};
}

void addTrain(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "train", "Train a net; the same command again resumes",
                 "configs/quick.yaml --set stop.seconds=120", runTrain);
  command
      .add_option("CONFIG", arguments.config,
                  "A YAML file, or a shipped config by its name: quick, standard, ...")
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

void addSelfPlay(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "selfplay", "Play games for a trainer that runs elsewhere",
                 "/shared/runs/long --threads 16", runSelfPlay);
  command.add_option("RUN", arguments.run, "The trainer's run directory; it may start later")
      ->check(notEmpty())
      ->required();
  command.add_option("--threads", arguments.threads, "Threads (default: one for each core)")
      ->transform(within(1, 1024));
  command.add_option("--device", arguments.device, "Where LibTorch plays")
      ->transform(CLI::IsMember({"auto", "cpu", "cuda"}, CLI::ignore_case))
      ->capture_default_str();
  command
      .add_option("--patience", arguments.patience,
                  "Seconds without a sign of the trainer, after which it fails")
      ->transform(within(2, 1e9))
      ->capture_default_str();
}

void addLimits(CLI::App& command, MatchArguments& arguments, const std::string& milliseconds) {
  const std::array<std::pair<std::string, std::string>, 4> limits{
      {{"movetime", "Milliseconds a move (default without a limit: " + milliseconds + ')'},
       {"nodes", "Nodes a move"},
       {"depth", "Plies a move; a net takes 16 * 2^depth nodes"},
       {"clock", "SECONDS+INCREMENT a game, such as 1+0.01"}}};
  for (const auto& [key, help] : limits) {
    command.add_option_function<std::string>(
        "--" + key,
        [&arguments, name = key](const std::string& value) {
          arguments.allowance.set(name, value);
        },
        help);
  }
  command.add_option("--threads", arguments.threads, "Games at once (default: one for each core)")
      ->transform(within(1, 1024));
  command.add_option("--seed", arguments.seed, "Chooses the openings")
      ->transform(within(0, 1e15))
      ->capture_default_str();
}

void addMatchOptions(CLI::App& command, MatchArguments& arguments) {
  command.add_option("--game", arguments.game,
                     "The game, where no net names it (default: breakthrough)");
  CLI::Option* file =
      command
          .add_option("--openings", arguments.openings, "A file with a FEN or moves on each line")
          ->check(notEmpty());
  command.add_option("--opening-plies", arguments.openingPlies, "Random plies in each opening")
      ->transform(within(0, 100))
      ->capture_default_str()
      ->excludes(file);
  command.add_option("--pgn", arguments.pgn, "Write the games to this file")
      ->check(endsIn({".pgn"}));
}

void runSomeEval(const EvalArguments& arguments) {
  if (arguments.exact) {
    runExact(arguments);
  } else {
    (arguments.ladder ? runLadder : runEval)(arguments);
  }
}

void addEval(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "eval", "Play a match",
                                         "runs/quick --against baseline,movetime=100", runSomeEval);
  command.add_option("PLAYER", arguments.player, kPlayerHelp)
      ->check(notEmpty())
      ->capture_default_str();
  command.add_option("--against", arguments.against, "The opponent, named in the same way")
      ->capture_default_str();
  command
      .add_option("--games", arguments.games,
                  "Games; each opening is played with both colours (default: 200; at most 20000 "
                  "for --sprt, 40 a rung for --ladder)")
      ->transform(within(1, 1e6));
  addLimits(command, arguments, "10, or 1 for --ladder");
  addMatchOptions(command, arguments);
  CLI::Option* openingsOut = command
                                 .add_option("--openings-out", arguments.openingsOut,
                                             "Write the openings to this file, as FENs")
                                 ->check(endsIn({".txt", ".epd", ".fen"}))
                                 ->excludes("--openings");
  CLI::Option* sprt =
      command
          .add_option("--sprt", arguments.sprt,
                      "LOW,HIGH: stop once it is clear which of these the lead in Elo is nearer")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->transform(within(-2000, 2000));
  command
      .add_option("--sprt-error", arguments.sprtError, "How often that may be wrong, either way")
      ->transform(within(0.0001, 0.4))
      ->capture_default_str()
      ->needs(sprt);
  CLI::Option* ladder = command
                            .add_flag("--ladder", arguments.ladder,
                                      "Find how much more time the opponent needs to hold even")
                            ->excludes(sprt, openingsOut);
  command
      .add_option("--ladder-max", arguments.ladderMost, "The highest multiple of the time to try")
      ->transform(within(1, 1e6))
      ->capture_default_str()
      ->needs(ladder);
  CLI::Option* exact = command.add_flag(
      "--exact", arguments.exact,
      "Instead of playing, mark a net's answers in solved positions (with --nodes: 200)");
  for (const char* ofMatches :
       {"--against", "--games", "--movetime", "--depth", "--clock", "--openings", "--opening-plies",
        "--openings-out", "--pgn", "--sprt", "--ladder"}) {
    exact->excludes(ofMatches);
  }
  command.add_option("--positions", arguments.positions, "How many of those")
      ->transform(within(1, 1e5))
      ->capture_default_str()
      ->needs(exact);
  command.add_flag("--json", arguments.json, "Print the result as JSON");
}

void addRate(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "rate", "Rate players by a tournament, with the baseline at 0",
                 "runs/quick runs/standard --snapshots", runRate);
  command.add_option("PLAYER", arguments.players, kPlayerHelp)->required();
  command.add_flag("--snapshots", arguments.snapshots,
                   "A run directory stands for all its snapshots");
  command.add_option("--games", arguments.games, "The fewest games for each player (default: 200)")
      ->transform(within(1, 1e6));
  addLimits(command, arguments, "1");
  addMatchOptions(command, arguments);
  command.add_flag("--json", arguments.json, "Print the table as JSON");
}

void addReport(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "report", "Write a page of charts about one run or several",
                 "runs/a runs/b --out both.html", runReport);
  command.add_option("RUN", arguments.runs, "Run directories, finished or still training")
      ->required();
  command
      .add_option("--out", arguments.out,
                  "The page (default: report.html, in the run if there is one)")
      ->check(endsIn({".html", ".htm"}));
  command
      .add_option("--games", arguments.games,
                  "For each snapshot, to rate it; 0 plays none (default: 100)")
      ->transform(within(0, 1e6));
  addLimits(command, arguments, "1");
}

void addExport(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "export", "Write a net, or a run's positions, for other programs",
                 "runs/quick --out quick.onnx", runExport);
  command.add_option("NET", arguments.net, kNetHelp)->required();
  command
      .add_option("--out", arguments.out,
                  "FILE.onnx or FILE.safetensors; or FILE.npz, for a run's replay window")
      ->required()
      ->check(endsIn({".onnx", ".safetensors", ".npz"}));
  command.add_option("--positions", arguments.positions, "For .npz: only the newest so many")
      ->transform(within(1, 1e12));
}

void addEngine(CLI::App& app) {
  makeEngineCommand(
      addCommand(app, "engine", "Speak UGI on standard input and output", "--net runs/quick"),
      netOnCpu);
}

void runAnalyse(const AnalyseArguments& arguments) {
  if (!arguments.file && !arguments.fen)
    throw InputError("analyse takes a FILE of games, or --fen");
  (arguments.fen ? analysePosition : analyseGames)(arguments);
}

void addAnalyse(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "analyse", "Go over games, or one position",
                                         "games.pgn --out annotated.pgn", runAnalyse);
  command.alias("analyze");
  CLI::Option* file =
      command.add_option("FILE", arguments.file, "PGN or plain moves; - is standard input")
          ->check(notEmpty());
  command.add_option("--fen", arguments.fen, "One position instead, with every legal move")
      ->check(notEmpty())
      ->excludes(file);
  command.add_option("--net", arguments.net, std::string(kNetHelp) + " (the default)")
      ->check(notEmpty());
  command.add_option("--game", arguments.game, "The game, where no header or net names it");
  command
      .add_option("--nodes", arguments.nodes,
                  "For each position (default: 10000, or 200000 for --fen)")
      ->transform(within(1, 1e7));
  command.add_option("--threads", arguments.threads, "Games at once (default: one for each core)")
      ->transform(within(1, 1024));
  command.add_option("--out", arguments.out, "Write the games as annotated PGN")
      ->check(endsIn({".pgn"}))
      ->needs(file);
  command.add_flag("--json", arguments.json, "Print the review as JSON");
}

void addSolve(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "solve", "Prove who wins a position", "--game breakthrough-5x5", runSolve);
  command.add_option("--game", arguments.game, "The game (default: that of the net or the FEN)");
  command.add_option("--fen", arguments.fen, "The position (default: the start)")
      ->check(notEmpty());
  command.add_flag("--all-moves", arguments.allMoves, "Find every winning move");
  command
      .add_option("--net", arguments.net,
                  "A net to order the moves, or none (default: the shipped one, if any)")
      ->check(notEmpty());
  command.add_option("--seconds", arguments.seconds, "After so long, the result is unknown")
      ->transform(within(0.001, 1e9));
  command.add_option("--memory", arguments.megabytes, "Megabytes for the table (default: 1000)")
      ->transform(within(1, 1e8));
  command.add_option("--threads", arguments.threads, "Threads (default: one for each core)")
      ->transform(within(1, 1024));
  command.add_flag("--json", arguments.json, "Print the result as JSON");
}

void addPlay(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "play", "Serve a board for the browser", "--net runs/quick", runPlay);
  command
      .add_option("--net", arguments.net,
                  "One more opponent: a model file, or a run with all its snapshots")
      ->check(notEmpty());
  command
      .add_option("--port", arguments.port,
                  "On 127.0.0.1; 0 is any (default: 8064, or any if that is taken)")
      ->transform(within(0, 65535));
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

void addGames(CLI::App& app) {
  auto [command, arguments] = addCommand(app, "games", "List the games", "--json", runGames);
  command.add_flag("--json", arguments.json, "Print the list as JSON");
}

void addBench(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "bench", "Measure each stage's speed", "--json", runBench);
  command.add_flag("--json", arguments.json, "Print the results as JSON");
}

int run(int argc, char** argv) {
  CLI::App app("Self-play reinforcement learning for Breakthrough and its family", "btzero");
  app.set_version_flag("--version", "btzero " BTZERO_VERSION);
  app.require_subcommand(0, 1);
  for (const auto add : {addTrain, addSelfPlay, addEval, addRate, addReport, addExport, addEngine,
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
