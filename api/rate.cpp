#include "api/rate.h"

#include "base/system/log.h"

namespace btz {
namespace {

constexpr int kGamesForEachPlayer = 200;

/// A player with only a bound is listed as if it stood there.
double placeOf(const Standing& standing) {
  const auto& [elo, low, high] = standing.rating;
  return elo.value_or(low.value_or(high.value_or(-kForever)));
}

}  // namespace

Ratings rate(const RateOptions& options, const Backend& backend, Monitor& monitor) {
  Tournament tournament(options, participantsOf(options.players, options.snapshots), backend,
                        monitor);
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
