// What the commands share. Each is one file: its options, a call to api/, and the printing of the
// result.
#pragma once

#include <iostream>

#include <CLI/CLI.hpp>

#include "api/common/match_runner.h"
#include "api/torch/backend.h"
#include "apps/cli/terminal_monitor.h"
#include "apps/engine/command.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {

inline constexpr const char* kPlayerHelp =
    "A net (model file, run directory, RUN@GENERATION, shipped), policy:NET, baseline, rollouts, "
    "random or engine:COMMAND. Settings of its own may follow: baseline,depth=4 or "
    "NET,option.Threads=2";
inline constexpr const char* kAnchorHelp =
    "The player whose rating is 0 (default: the baseline). One that is near the others in strength "
    "gives narrower intervals";

/// Reads a number as a config does (1e3, and 010 is ten), and hands it on in plain digits.
CLI::Validator within(Range range);

/// So that a mistyped name cannot overwrite a file of another kind.
CLI::Validator endsIn(const std::vector<std::string>& endings);

/// What a command has at hand while it runs.
struct Context {
  const Backend& backend = torchBackend();
  TerminalMonitor monitor;
  bool json = false;

  /// Prints a result as one line of JSON, or else by `print`.
  template <class Result, class Print>
  void show(const Result& result, const Print& print) const {
    if (json) {
      std::cout << jsonText(toJson(result)) << '\n';
    } else {
      print(result);
    }
  }
};

/// Declares a command and its options.
class Command {
 public:
  Command(CLI::App& program, const std::string& name, const std::string& summary,
          const std::string& example);

  CLI::App& app() { return app_; }

  /// Returns the arguments that `run` will get, for the options to fill in.
  template <class Arguments>
  Arguments& runs(void (*run)(const Arguments&, Context&)) {
    const auto arguments = std::make_shared<Arguments>();
    app_.callback([arguments, context = context_, run] { run(*arguments, *context); });
    return *arguments;
  }

  template <class Value>
  CLI::Option* option(const std::string& name, Value& value, const std::string& help) {
    return app_.add_option(name, value, help);
  }

  /// It must not be empty.
  template <class Text>
  CLI::Option* text(const std::string& name, Text& value, const std::string& help) {
    return option(name, value, help)->check(notEmpty());
  }

  /// The help shows the default, unless the number is optional.
  template <class Number>
  CLI::Option* number(const std::string& name, Number& value, Range range,
                      const std::string& help) {
    CLI::Option* added = option(name, value, help)->transform(within(range));
    return std::is_arithmetic_v<Number> ? added->capture_default_str() : added;
  }

  /// It takes one value, and may be repeated.
  CLI::Option* list(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
    return option(name, values, help)->allow_extra_args(false);
  }

  CLI::Option* flag(const std::string& name, bool& value, const std::string& help) {
    return app_.add_flag(name, value, help);
  }

  void jsonFlag(const std::string& what) {
    flag("--json", context_->json, "Print " + what + " as JSON");
  }
  void threads(std::optional<int>& value, const std::string& help);
  /// `key` is movetime, nodes, depth or clock.
  CLI::Option* limit(const std::string& key, TimeControl& control, const std::string& help);
  /// The limits of a move, the threads and the seed. `milliseconds` is the default, for the help.
  void limits(MatchOptions& arguments, const std::string& milliseconds);
  /// The game, the openings, and the files that a match writes.
  void matchOptions(MatchOptions& arguments);

 private:
  CLI::App& app_;
  std::shared_ptr<Context> context_ = std::make_shared<Context>();
};

/// The program's name and arguments, which a run records.
inline std::vector<std::string>& commandLine() {
  static std::vector<std::string> words;
  return words;
}

void addTrain(CLI::App& app);
void addSelfPlay(CLI::App& app);
void addExperiment(CLI::App& app);
void addEval(CLI::App& app);
void addRate(CLI::App& app);
void addReport(CLI::App& app);
void addExport(CLI::App& app);
void addEngine(CLI::App& app);
void addAnalyse(CLI::App& app);
void addSolve(CLI::App& app);
void addPlay(CLI::App& app);
void addGames(CLI::App& app);
void addPerft(CLI::App& app);
void addBench(CLI::App& app);

}  // namespace btz
