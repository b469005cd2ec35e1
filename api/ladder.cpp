#include "api/ladder.h"

#include "base/input_error.h"
#include "base/system/log.h"

namespace btz {
namespace {

constexpr double kLadderMilliseconds = 1;
constexpr int kDefaultGamesPerRung = 40;
/// Below this, starting a search takes longer than the search.
constexpr double kLeastSeconds = 1e-5;

}  // namespace

LadderResult measureTimeOdds(const EvalOptions& options, double mostFactor, const Backend& backend,
                             Monitor& monitor) {
  if (options.players.size() != 1 || options.opponents.size() != 1)
    throw InputError("--ladder takes one player and one opponent");
  MatchRunner runner(options, std::array{options.players[0], options.opponents[0]},
                     kLadderMilliseconds, backend, monitor);
  const Entrant& player = runner.entrants()[0];
  Entrant opponent = runner.entrants()[1];
  const double seconds = player.contestant.limits.seconds;
  if (seconds == kForever || opponent.spec.temperature ||
      !PlayerSpec(options.opponents[0]).timeControl.empty()) {
    throw InputError(
        "--ladder needs a movetime for the first player, and a second that searches, with no limit "
        "of its own");
  }

  const double leastSeconds =
      opponent.spec.isExternalEngine() ? kLeastExternalSeconds : kLeastSeconds;
  const double least = std::min(1.0, std::max(1 / mostFactor, leastSeconds / seconds));
  int forfeits = 0;
  std::map<double, std::array<ThinkingTime, 2>> times;
  const int pairs = (options.games.value_or(kDefaultGamesPerRung) + 1) / 2;
  const std::string label = opponent.spec.label;
  const std::vector<Rung> rungs = climbLadder(least, mostFactor, [&](double factor) {
    opponent.contestant.limits = {.seconds = factor * seconds};
    opponent.spec.label = fmt::format("{},movetime={:g}", label, 1000 * factor * seconds);
    const auto status = [&](const Score& score) {
      return Status{.text =
                        fmt::format("against {:g} times the time: {}", factor, describe(score))};
    };
    const MatchResult result =
        runner.play(player, opponent, runner.nextOpenings(pairs), pairs, status, lopsided);
    forfeits += result.forfeits[0] + result.forfeits[1];
    times[factor] = result.times;
    warnOfOverruns(std::array{player, opponent}, result.times);
    return result.score;
  });

  if (runner.interrupted()) logWarning("Stopped early; this is the result so far.");
  return {.setup = {runner.game().name(), {player.spec, runner.entrants()[1].spec}, options.seed},
          .seconds = seconds,
          .rungs = rungs,
          .times = times,
          .even = evenFactor(rungs),
          .forfeits = forfeits};
}

Json toJson(const LadderResult& result) {
  Json json{{"movetime", 1000 * result.seconds},     {"factor", orNull(result.even.factor)},
            {"factor_low", orNull(result.even.low)}, {"factor_high", orNull(result.even.high)},
            {"forfeits", result.forfeits},           {"rungs", Json::array()}};
  for (const auto& [factor, score] : result.rungs) {
    Json& rung = json["rungs"].emplace_back(Json{{"factor", factor}});
    rung.update(scoreJson(score.points(), score.games()));
    rung["ms_per_move"] = timesJson(result.times.at(factor));
  }
  json.update(toJson(result.setup));
  return json;
}

}  // namespace btz
