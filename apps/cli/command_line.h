// What the commands share.
#pragma once

#include <iostream>

#include <CLI/CLI.hpp>

#include "api/common/json.h"
#include "api/common/match_runner.h"
#include "apps/cli/commands.h"
#include "apps/engine/command.h"

namespace btz {

inline constexpr const char* kPlayerHelp =
    "A net (model file, run directory, RUN@GENERATION, shipped), baseline, rollouts, random or "
    "engine:COMMAND. Settings of its own may follow: baseline,depth=4 or NET,option.Threads=2";
inline constexpr const char* kAnchorHelp =
    "The player whose rating is 0 (default: the baseline). One that is near the others in strength "
    "gives narrower intervals";

/// Reads a number as a config does (1e3, and 010 is ten), and hands it on in plain digits.
CLI::Validator within(Range range);

/// A mistyped name must not cost another file its content.
CLI::Validator endsIn(const std::vector<std::string>& endings);
CLI::Validator newOrEndingIn(const std::vector<std::string>& endings);

CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& summary,
                     const std::string& example);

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

/// The limits of a move, the threads and the seed. `milliseconds` is the default, for the help.
void addLimits(CLI::App& command, MatchOptions& arguments, const std::string& milliseconds);
/// The game, the openings, and the files that a match writes.
void addMatchOptions(CLI::App& command, MatchOptions& arguments);

/// Prints a result as one line of JSON, or else by `print`.
template <class Result, class Print>
void show(const Result& result, bool asJson, const Print& print) {
  if (asJson) {
    std::cout << jsonText(toJson(result)) << '\n';
  } else {
    print(result);
  }
}

}  // namespace btz
