#include "api/rate.h"

#include "base/system/log.h"
#include "storage/metrics_file.h"

namespace btz {
namespace {

constexpr int kGamesForEachPlayer = 200;

/// A player with only a bound is listed as if it stood there.
double placeOf(const Standing& standing) {
  const auto& [elo, low, high] = standing.rating;
  return elo.value_or(low.value_or(high.value_or(-kForever)));
}

std::vector<Snapshot> snapshotsOf(const RunLayout& run) {
  const std::vector<std::uint64_t> kept = generationsIn(run.snapshots());
  std::map<std::uint64_t, double> secondsAt{{0, 0}};
  forEachMetricsLine(run, [&](const auto& /*line*/, const MetricsRow& row) {
    const auto generation = static_cast<std::uint64_t>(row.at("generation"));
    if (std::ranges::binary_search(kept, generation)) secondsAt[generation] = row.at("seconds");
  });
  std::vector<Snapshot> snapshots;
  for (const std::uint64_t generation : kept) {
    if (secondsAt.contains(generation))
      snapshots.push_back({run, generation, secondsAt[generation]});
  }
  return snapshots;
}

}  // namespace

Ratings rate(const RateOptions& options, const Backend& backend, Monitor& monitor) {
  std::vector<Participant> field;
  for (const std::string& text : options.players) {
    const PlayerSpec spec(text);
    const std::string& source = spec.source;
    if (options.snapshots && isFolder(source)) {
      for (const Snapshot& snapshot : snapshotsOf(findRun(source))) {
        std::string name =
            fmt::format("{}@{}{}", source, snapshot.generation, text.substr(source.size()));
        if (spec.named) name += fmt::format(",name={}@{}", spec.label, snapshot.generation);
        field.push_back({.name = name, .snapshot = snapshot});
      }
    } else {
      field.push_back({.name = text});
    }
  }

  Tournament tournament(options, field, backend, monitor);
  std::vector<Standing> standings =
      tournament.standings(options.games.value_or(kGamesForEachPlayer));
  if (monitor.interrupt()) logWarning("Stopped early; the ratings are from the games so far.");
  std::ranges::stable_sort(standings, std::greater(), placeOf);
  return {.game = tournament.game().name(), .seed = options.seed, .standings = standings};
}

Json toJson(const Ratings& ratings) {
  Json json{{"anchor", nullptr},
            {"players", Json::array()},
            {"game", ratings.game},
            {"seed", ratings.seed}};
  for (const Standing& standing : ratings.standings) {
    if (standing.isAnchor) json["anchor"] = standing.spec.label;
    Json& player = json["players"].emplace_back(Json{{"name", standing.spec.label}});
    player.update(eloJson(standing.rating));
    player.update(scoreJson(standing.score.points(), standing.score.games()));
    player["draws"] = standing.score.draws;
    player["forfeits"] = standing.forfeits;
    player["ms_per_move"] = orNull(standing.time.millisecondsPerMove());
    player["limits"] = limitsJson(standing.spec);
    if (const auto& snapshot = standing.snapshot) {
      player.update({{"generation", snapshot->generation}, {"seconds", snapshot->seconds}});
    }
  }
  return json;
}

}  // namespace btz
