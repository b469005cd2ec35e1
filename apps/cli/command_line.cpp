#include "apps/cli/command_line.h"

#include <fmt/format.h>

#include "apps/cli/logging.h"
#include "arena/openings.h"
#include "base/text.h"

namespace btz {

CLI::Validator within(Range range) {
  return {[=](std::string& text) {
            const std::optional<double> number = range.parse(text);
            if (!number) return fmt::format("{} is not {}", inQuotes(text), range.describe());
            text = fmt::format("{}", *number);
            return std::string();
          },
          ""};
}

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

CLI::Validator newOrEndingIn(const std::vector<std::string>& endings) {
  return {[ending = endsIn(endings)](const std::string& name) {
            std::error_code unreadable;
            const std::string fault = ending(name);
            return fault.empty() || !fs::exists(name, unreadable) ? ""
                                                                  : "to replace a file, " + fault;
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

void addLimits(CLI::App& command, MatchOptions& arguments, const std::string& milliseconds) {
  const std::array<std::pair<std::string, std::string>, 4> limits{
      {{"movetime", "Milliseconds a move (default without a limit: " + milliseconds + ')'},
       {"nodes", "Nodes a move"},
       {"depth", "Plies a move; a net takes 16 * 2^depth nodes"},
       {"clock", "SECONDS+INCREMENT a game, such as 1+0.01"}}};
  for (const auto& [key, help] : limits) {
    command.add_option_function<std::string>(
        "--" + key,
        [&arguments, name = key](const std::string& value) {
          arguments.timeControl.set(name, value);
        },
        help);
  }
  command.add_option("--threads", arguments.threads, "Games at once (default: one for each core)")
      ->transform(within(kThreadsRange));
  command.add_option("--seed", arguments.seed, "Chooses the openings")
      ->transform(within(kSeedRange))
      ->capture_default_str();
}

void addMatchOptions(CLI::App& command, MatchOptions& arguments) {
  command.add_option("--game", arguments.game,
                     "The game, where no net names it (default: breakthrough)");
  CLI::Option* file = command
                          .add_option("--openings", arguments.openings,
                                      "A book: PGN, SGF, or a FEN, EPD or moves on each line")
                          ->check(notEmpty());
  command
      .add_option("--opening-plies", arguments.openingPlies,
                  "Random plies in each opening (default: 4, and more once those have run out)")
      ->transform(within(kOpeningPliesRange))
      ->excludes(file);
  command.add_option("--pgn", arguments.pgn, "Write the games to this file")
      ->check(endsIn({".pgn"}));
  command
      .add_option("--engine-log", arguments.engineLog,
                  "Write all that goes to and from external engines to this file")
      ->check(notEmpty())
      ->check(newOrEndingIn({".log", ".txt"}));
}

}  // namespace btz
