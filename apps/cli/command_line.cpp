#include "apps/cli/command_line.h"

#include "apps/cli/logging.h"
#include "arena/openings.h"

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

Command::Command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& example)
    : app_(*program.add_subcommand(name, summary)) {
  app_.footer("Example: btzero " + name + ' ' + example);
  app_.add_option_function<std::string>("--log-level", setLogLevel,
                                        "debug, info (the default), warn, error or off");
}

void Command::threads(std::optional<int>& value, const std::string& help) {
  number("--threads", value, kThreadsRange, help + " (default: one for each core)");
}

CLI::Option* Command::limit(const std::string& key, TimeControl& control, const std::string& help) {
  return app_.add_option_function<std::string>(
      "--" + key, [&control, key](const std::string& value) { control.set(key, value); }, help);
}

void Command::limits(MatchOptions& arguments, const std::string& milliseconds) {
  TimeControl& control = arguments.timeControl;
  limit("movetime", control, "Milliseconds a move (default without a limit: " + milliseconds + ')');
  limit("nodes", control, "Nodes a move");
  limit("depth", control, "Plies a move; a net takes 16 * 2^depth nodes");
  limit("clock", control, "SECONDS+INCREMENT a game, such as 1+0.01");
  threads(arguments.threads, "Games at once");
  number("--seed", arguments.seed, kSeedRange, "Chooses the openings");
}

void Command::matchOptions(MatchOptions& arguments) {
  option("--game", arguments.game, "The game, where no net names it (default: breakthrough)");
  text("--openings", arguments.openings, "A book: PGN, SGF, or a FEN, EPD or moves on each line");
  number("--opening-plies", arguments.openingPlies, kOpeningPliesRange,
         "Random plies in each opening (default: 4, and more once those have run out)")
      ->excludes("--openings");
  option("--pgn", arguments.pgn, "Write the games to this file")->check(endsIn({".pgn"}));
  text("--engine-log", arguments.engineLog,
       "Write all that goes to and from external engines to this file")
      ->check([](const std::string& name) {
        const std::string fault = endsIn({".log", ".txt"})(name);
        return fault.empty() || !isReachable(name) ? "" : "to replace a file, " + fault;
      });
}

}  // namespace btz
