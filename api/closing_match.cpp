#include "api/closing_match.h"

#include "arena/openings.h"
#include "arena/players/engine_options.h"
#include "base/machine.h"

namespace btz {
namespace {

constexpr double kClosingMatchSeconds = 3.5;
constexpr int kClosingMatchPairs = 50;
constexpr double kStartMatchSeconds = 2;
constexpr int kStartMatchPairs = 500;
constexpr int kClosingPlayerMegabytes = 64;

Score playClosingMatch(const TrainResult& trained, const std::shared_ptr<const Net>& opponent,
                       const Limits& limits, int pairs, double seconds, Monitor& monitor) {
  const Config& config = trained.config;
  const Game game(config.game);
  // More threads than cores would take time from the players.
  ThreadPool pool(std::min(config.threads, availableCores()));
  const MatchPlan plan{
      .openings = RandomOpenings(game, {}, Random(config.seed, Stream::Openings, 0)),
      .pairs = pairs,
      .deadline = {.at = now() + seconds, .flag = &monitor.interrupt()}};
  const EngineOptions options{.hashMegabytes = kClosingPlayerMegabytes};
  EngineOptions asTrained = options;
  asTrained.search.lookAhead = config.selfPlay.search.lookAhead;
  return playMatch(
             game, {.player = asTrained.player(game, trained.best), .limits = limits},
             {.player = (opponent ? asTrained : options).player(game, opponent), .limits = limits},
             plan, pool)
      .score;
}

}  // namespace

Score closingMatch(const TrainResult& trained, Monitor& monitor) {
  return playClosingMatch(trained, nullptr, {.seconds = kClosingMoveMilliseconds / 1000.0},
                          kClosingMatchPairs, kClosingMatchSeconds, monitor);
}

std::optional<Score> matchAgainstStart(const TrainResult& trained, const Backend& backend,
                                       Monitor& monitor) {
  const fs::path start = trained.run.snapshot(0);
  if (trained.config.initFrom.empty() || trained.totals.resultGeneration() == 0 ||
      !fs::exists(start) || monitor.interrupt())
    return std::nullopt;
  return playClosingMatch(trained, backend.netMaker()(loadModel(start)),
                          {.nodes = kClosingMoveNodes}, kStartMatchPairs, kStartMatchSeconds,
                          monitor);
}

}  // namespace btz
