#include "api/rate.h"

#include <fmt/format.h>

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"
#include "base/text.h"

namespace btz {
namespace {

struct RateArguments : RateOptions {
  bool json = false;
};

void printStandings(const std::vector<Standing>& standings, bool withTraining) {
  std::size_t width = std::string_view("Player").size();

  for (const Standing& standing : standings) {
    width = std::max(width, standing.spec.label.size());
  }
  const auto line = [&](const auto& name, const auto& elo, const auto& games, const auto& score,
                        const std::string& time, const std::string& trained) {
    std::cout << fmt::format("{:<{}}  {:<22}{:>6}{:>8}{:>13}{}\n", name, width, elo, games, score,
                             time, withTraining ? fmt::format("{:>10}", trained) : "");
  };
  line("Player", "Elo [95% interval]", "Games", "Score", "Time a move", "Trained");
  for (const Standing& standing : standings) {
    line(standing.spec.label, standing.isAnchor ? "0, the anchor" : describe(standing.rating),
         standing.score.games(),
         standing.score.games() > 0 ? fmt::format("{:.1f}%", 100 * standing.score.share()) : "",
         describe(standing.time), standing.snapshot ? clockText(standing.snapshot->seconds) : "");
  }
  for (const Standing& standing : standings) {
    if (standing.forfeits == 0) continue;
    std::cout << fmt::format("Forfeited by {}: {}\n", standing.spec.label, standing.forfeits);
  }
}

void runRate(const RateArguments& arguments) {
  TerminalMonitor monitor;
  show(rate(arguments, torchBackend(), monitor), arguments.json,
       [&](const Ratings& ratings) { printStandings(ratings.standings, arguments.snapshots); });
}

}  // namespace

void addRate(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "rate", "Rate players by a tournament, with an anchor at 0",
                 "runs/quick runs/standard --snapshots", runRate);
  command.add_option("PLAYER", arguments.players, kPlayerHelp)->required();
  command.add_flag("--snapshots", arguments.snapshots,
                   "A run directory stands for all its snapshots");
  command.add_option("--games", arguments.games, "The fewest games for each player (default: 200)")
      ->transform(within({1, 1e6}));
  command.add_option("--anchor", arguments.anchor, kAnchorHelp)->check(notEmpty());
  addLimits(command, arguments, "1");
  addMatchOptions(command, arguments);
  command.add_flag("--json", arguments.json, "Print the table as JSON");
}

}  // namespace btz
