#include "api/evaluate.h"

#include "base/input_error.h"
#include "base/system/log.h"

namespace btz {
namespace {

constexpr double kDefaultMilliseconds = 10;
constexpr int kDefaultGames = 200;
constexpr int kDefaultMostSprtGames = 20'000;

std::optional<Sprt> sprtOf(const EvalOptions& options) {
  const std::vector<double>& elos = options.sprt;
  if (elos.empty()) return std::nullopt;
  if (elos.size() != 2 || elos[0] >= elos[1]) {
    throw InputError("--sprt takes two Elo differences, the lower first, such as 0,20");
  }
  return Sprt(elos[0], elos[1], options.sprtError);
}

}  // namespace

EvalResult evaluate(const EvalOptions& options, const Backend& backend, Monitor& monitor) {
  const std::optional<Sprt> sprt = sprtOf(options);
  MatchRunner runner(options, std::array{options.player, options.against}, kDefaultMilliseconds,
                     backend, monitor);
  const std::vector<Entrant>& players = runner.entrants();

  const int games = options.games.value_or(sprt ? kDefaultMostSprtGames : kDefaultGames);
  int pairs = (games + 1) / 2;
  if (games % 2 != 0) logWarning("Games come in pairs, so there will be {}.", 2 * pairs);
  // A file of openings is played once through, unless a number of games is asked for.
  if (runner.book() != nullptr && !options.games) pairs = static_cast<int>(runner.book()->size());
  const NextOpening openings = runner.nextOpenings(pairs);
  // From a copy, so that the match begins with the first again.
  runner.saveOpenings(NextOpening(openings), pairs);

  const auto status = [&](const Score& score) {
    const double toVerdict = sprt ? std::abs(sprt->llr(score)) / sprt->bound() : 0;
    return Status{std::max(score.games() / (2.0 * pairs), toVerdict), describe(score)};
  };
  // Repeated games would drive the test to a verdict without any evidence.
  const auto settled = [&](const Score& score) {
    return sprt && (sprt->conclusive(score) || runner.repetitive());
  };
  const MatchResult match = runner.play(players[0], players[1], openings, pairs, status, settled);
  warnOfOverruns(players, match.times);
  if (runner.interrupted()) logWarning("Stopped early; this is the result so far.");
  return {.setup = {runner, options.seed},
          .match = match,
          .sprt = sprt,
          .repeatedGames = runner.repeats()};
}

const char* verdictOf(const Sprt& sprt, const Score& score) {
  if (!sprt.conclusive(score)) return "undecided";
  return sprt.llr(score) > 0 ? "passed" : "failed";
}

Json timesJson(const std::array<ThinkingTime, 2>& times) {
  return Json::array(
      {orNull(times[0].millisecondsPerMove()), orNull(times[1].millisecondsPerMove())});
}

Json toJson(const MatchSetup& setup) {
  const auto& [player, opponent] = setup.players;
  return {{"game", setup.game},
          {"players", Json::array({player.label, opponent.label})},
          {"limits", Json::array({limitsJson(player), limitsJson(opponent)})},
          {"seed", setup.seed}};
}

Json toJson(const EvalResult& result) {
  const auto& [setup, match, sprt, repeatedGames] = result;
  const Score& score = match.score;
  Json json = scoreJson(score.points(), score.games());
  json["forfeits"] = match.forfeits[0] + match.forfeits[1];
  json.update(eloJson(estimateElo(score)));
  json["as_white"] = scoreJson(match.pointsAsWhite, score.games() / 2);
  json["as_black"] = scoreJson(score.points() - match.pointsAsWhite, score.games() / 2);
  json["wins"] = score.wins();
  json["draws"] = score.draws;
  json["losses"] = score.losses();
  json["pairs"] = score.pairResults();
  json["pentanomial"] = score.pairs;
  if (sprt) {
    json["sprt"] = {
        {"result", verdictOf(*sprt, score)}, {"llr", sprt->llr(score)}, {"bound", sprt->bound()}};
  }
  json["repeated_games"] = repeatedGames;
  json["ms_per_move"] = timesJson(match.times);
  json.update(toJson(setup));
  return json;
}

}  // namespace btz
