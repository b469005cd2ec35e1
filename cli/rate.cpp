#include <iostream>

#include <spdlog/spdlog.h>

#include "cli/output.h"
#include "cli/signals.h"
#include "cli/standings.h"

namespace btz {
namespace {

constexpr int kGamesForEachPlayer = 200;

struct Row {
  Standing standing;
  std::optional<Snapshot> snapshot;
};

/// A player with only a bound is listed as if it stood there.
double placeOf(const Row& row) {
  const auto& [elo, low, high] = row.standing.rating;
  return elo.value_or(low.value_or(high.value_or(-kForever)));
}

Json toJson(const std::vector<Row>& rows) {
  Json json{{"anchor", nullptr}, {"players", Json::array()}};
  for (const auto& [standing, snapshot] : rows) {
    if (standing.isAnchor) json["anchor"] = standing.name.label;
    Json& player = json["players"].emplace_back(Json{{"name", standing.name.label}});
    player.update(eloJson(standing.rating));
    player.update(scoreJson(standing.score.wins(), standing.score.games()));
    player["forfeits"] = standing.forfeits;
    if (snapshot)
      player.update({{"generation", snapshot->generation}, {"seconds", snapshot->seconds}});
  }
  return json;
}

void print(const std::vector<Row>& rows, bool withTimes) {
  std::size_t width = std::string_view("Player").size();
  for (const Row& row : rows) width = std::max(width, row.standing.name.label.size());
  const auto line = [&](const auto& name, const auto& elo, const auto& games, const auto& score,
                        const std::string& trained) {
    std::cout << fmt::format("{:<{}}  {:<22}{:>6}{:>8}{}\n", name, width, elo, games, score,
                             withTimes ? fmt::format("{:>10}", trained) : "");
  };
  line("Player", "Elo [95% interval]", "Games", "Score", "Trained");
  for (const auto& [standing, snapshot] : rows) {
    line(standing.name.label, standing.isAnchor ? "0, the anchor" : describe(standing.rating),
         standing.score.games(),
         standing.score.games() > 0 ? fmt::format("{:.1f}%", 100 * standing.score.share()) : "",
         snapshot ? clockText(snapshot->seconds) : "");
  }
  for (const auto& [standing, snapshot] : rows) {
    if (standing.forfeits == 0) continue;
    std::cout << fmt::format("Forfeited by {}: {}\n", standing.name.label, standing.forfeits);
  }
}

}  // namespace

void runRate(const RateArguments& arguments) {
  std::vector<std::string> names;
  std::vector<std::optional<Snapshot>> snapshots;
  for (const std::string& text : arguments.players) {
    const PlayerName name(text);
    const std::string& source = name.source;
    if (std::error_code unreadable; arguments.snapshots && fs::is_directory(source, unreadable)) {
      for (const Snapshot& snapshot : snapshotsOf(findRun(source))) {
        names.push_back(snapshot.name + text.substr(source.size()));
        if (name.label != text)
          names.back() += fmt::format(",name={}@{}", name.label, snapshot.generation);
        snapshots.emplace_back(snapshot);
      }
    } else {
      names.push_back(text);
      snapshots.emplace_back();
    }
  }
  // For a baseline that is added.
  snapshots.emplace_back();

  std::vector<Row> rows;
  for (const Standing& standing :
       rateByTournament(arguments, names, arguments.games.value_or(kGamesForEachPlayer))) {
    rows.push_back({standing, snapshots[rows.size()]});
  }
  if (catchInterrupts()) spdlog::warn("Stopped early; the ratings are from the games so far.");
  std::ranges::stable_sort(rows, std::greater(), placeOf);
  if (arguments.json) {
    printJson(toJson(rows));
  } else {
    print(rows, arguments.snapshots);
  }
}

}  // namespace btz
