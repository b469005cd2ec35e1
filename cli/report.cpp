#include <iostream>
#include <set>

#include <fmt/format.h>

#include "cli/output.h"
#include "cli/signals.h"
#include "cli/standings.h"
#include "nn/torch/nets.h"
#include "report/page.h"

namespace btz {
namespace {

constexpr int kGamesForEachSnapshot = 100;
/// So that the tournament of a report on many runs stays short.
constexpr std::size_t kMostSnapshots = 100;

/// The last, and others evenly back from it.
std::vector<Snapshot> thinned(const std::vector<Snapshot>& all, std::size_t most) {
  std::vector<Snapshot> kept;
  const std::size_t stride = (all.size() + most - 1) / most;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if ((all.size() - 1 - index) % stride == 0) kept.push_back(all[index]);
  }
  return kept;
}

/// Returns how it was done. Each game's runs have a tournament, and a baseline, of their own.
std::string rateSnapshots(const ReportArguments& arguments, std::vector<ReportedRun>& runs,
                          int games) {
  std::map<std::string, std::vector<ReportedRun*>> byGame;
  for (ReportedRun& run : runs) byGame[run.game.name()].push_back(&run);
  std::string limit;
  for (const auto& [game, field] : byGame) {
    std::vector<std::string> names;
    for (ReportedRun* run : field) {
      const std::size_t most = std::max<std::size_t>(1, kMostSnapshots / field.size());
      for (const Snapshot& snapshot : thinned(snapshotsOf({run->name}), most)) {
        names.push_back(snapshot.name);
        run->snapshots.push_back({.seconds = snapshot.seconds, .rating = {}});
      }
    }
    if (names.empty()) continue;
    const std::vector<Standing> standings = rateByTournament(arguments, names, games);
    for (auto standing = standings.begin(); ReportedRun* run : field) {
      for (RatedSnapshot& snapshot : run->snapshots) snapshot.rating = (standing++)->rating;
    }
    limit = standings.back().name.allowance.text();
  }
  return fmt::format(
      "Snapshots of the best net, rated by a tournament with the alpha-beta baseline "
      "at {}, in {} games or more each.",
      limit, games);
}

}  // namespace

void runReport(const ReportArguments& arguments) {
  const ConfigSchema schema(architectureFamilies());
  std::vector<ReportedRun> runs;
  runs.reserve(arguments.runs.size());
  for (std::set<fs::path> seen; const std::string& name : arguments.runs) {
    const RunLayout run = findRun(name);
    if (seen.insert(fs::canonical(run.root)).second) runs.emplace_back(run, schema);
  }

  const fs::path folder = runs.size() == 1 ? runs[0].name : "";
  const fs::path out = preparedOutput(arguments.out.value_or((folder / "report.html").string()));
  const int games = arguments.games.value_or(kGamesForEachSnapshot);
  const std::string method = games > 0 ? rateSnapshots(arguments, runs, games) : "";
  if (catchInterrupts()) throw std::runtime_error("stopped, so no page was written");
  writeAtomically(out, reportPage(runs, method));
  std::cout << out.string() << '\n';
}

}  // namespace btz
