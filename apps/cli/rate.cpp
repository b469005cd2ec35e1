#include "api/rate.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

void printStandings(const std::vector<Standing>& standings, bool withTraining) {
  std::size_t width = std::string_view("Player").size();
  for (const Standing& standing : standings) width = std::max(width, standing.spec.label.size());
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

void runRate(const RateOptions& arguments, Context& context) {
  context.show(rate(arguments, context.backend, context.monitor), [&](const Ratings& ratings) {
    printStandings(ratings.standings, arguments.snapshots);
  });
}

}  // namespace

void addRate(CLI::App& app) {
  Command command(app, "rate", "Rate players by a tournament, with an anchor at 0",
                  "runs/quick runs/standard --snapshots");
  RateOptions& arguments = command.runs(runRate);
  command.option("PLAYER", arguments.players, kPlayerHelp)->required();
  command.flag("--snapshots", arguments.snapshots, "A run directory stands for all its snapshots");
  command.number("--games", arguments.games, kGamesRange,
                 "The fewest games for each player (default: 200)");
  command.text("--anchor", arguments.anchor, kAnchorHelp);
  command.limits(arguments, "1");
  command.matchOptions(arguments);
  command.jsonFlag("the table");
}

}  // namespace btz
