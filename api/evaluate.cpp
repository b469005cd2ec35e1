#include "api/evaluate.h"

#include <fcntl.h>

#include "base/input_error.h"
#include "base/system/log.h"
#include "storage/outputs.h"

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

int pairsOf(const EvalOptions& options, const OpeningBook* book) {
  // A file of openings is played once through, unless a number of games is asked for.
  if (book != nullptr && !options.games) return static_cast<int>(book->size());
  const int games =
      options.games.value_or(options.sprt.empty() ? kDefaultGames : kDefaultMostSprtGames);
  if (games % 2 != 0) logWarning("Games come in pairs, so there will be {}.", games + 1);
  return (games + 1) / 2;
}

/// `stage` is what the status line says before the score.
MatchResult playOne(MatchRunner& runner, const std::array<Entrant, 2>& players, int pairs,
                    const std::optional<Sprt>& sprt, const std::string& stage) {
  const auto status = [&](const Score& score) {
    const double toVerdict = sprt ? std::abs(sprt->llr(score)) / sprt->bound() : 0;
    return Status{std::max(score.games() / (2.0 * pairs), toVerdict), stage + describe(score)};
  };
  // Repeated games would drive the test to a verdict without any evidence.
  const auto settled = [&](const Score& score) {
    return sprt && (sprt->conclusive(score) || runner.repetitive());
  };
  runner.startOver();
  const MatchResult match =
      runner.play(players[0], players[1], runner.nextOpenings(pairs), pairs, status, settled);
  warnOfOverruns(players, match.times);
  return match;
}

/// As each match ends, so that a later failure loses none. The first replaces what the file held.
void saveLastRow(const fs::path& path, const EvalTable& table) {
  const std::string row = csvRow(table.matches.back());
  if (table.matches.size() == 1) {
    writeAtomically(path, csvHeaderOfMatches() + row);
  } else {
    File(path, O_WRONLY | O_APPEND).write(row);
  }
}

}  // namespace

EvalTable evaluate(const EvalOptions& options, const Backend& backend, Monitor& monitor) {
  const std::optional<Sprt> sprt = sprtOf(options);
  requireDistinctOutputs({options.data, options.pgn, options.engineLog, options.openingsOut});
  std::vector<Participant> field = participantsOf(options.players, options.snapshots);
  for (const std::string& name : options.opponents) field.push_back({.name = name});
  MatchRunner runner = runnerOf(options, field, kDefaultMilliseconds, backend, monitor);
  const std::size_t players = field.size() - options.opponents.size();
  const std::size_t matches = players * options.opponents.size();
  if (matches == 0) throw InputError("a match takes a player and an opponent");
  if (options.data) preparedOutput(*options.data, runner.inputs());

  const int pairs = pairsOf(options, runner.book());
  runner.saveOpenings(runner.nextOpenings(pairs), pairs);
  EvalTable table;
  for (std::size_t index = 0; index < matches; ++index) {
    const std::array pair{runner.entrants()[index % players],
                          runner.entrants()[players + index / players]};
    const std::string stage =
        matches > 1 ? fmt::format("match {} of {}: ", index + 1, matches) : "";
    const MatchResult match = playOne(runner, pair, pairs, sprt, stage);
    table.matches.push_back(
        {.setup = {runner.game().name(), {pair[0].spec, pair[1].spec}, options.seed},
         .match = match,
         .sprt = sprt,
         .repeatedGames = runner.repeats(),
         .snapshot = field[index % players].snapshot});
    if (options.data) saveLastRow(*options.data, table);
    if (runner.interrupted()) break;
  }
  if (runner.interrupted()) logWarning("Stopped early; this is the result so far.");
  return table;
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
  const auto& [setup, match, sprt, repeatedGames, snapshot] = result;
  const Score& score = match.score;
  Json json = scoreJson(estimateShare(score));
  json["forfeits"] = match.forfeits[0] + match.forfeits[1];
  json.update(eloJson(estimateElo(score)));
  json["as_white"] = scoreJson(match.shareAs(Side::White));
  json["as_black"] = scoreJson(match.shareAs(Side::Black));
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
  if (snapshot) json.update({{"generation", snapshot->generation}, {"seconds", snapshot->seconds}});
  return json;
}

Json toJson(const EvalTable& table) {
  Json matches = Json::array();
  for (const EvalResult& result : table.matches) matches.push_back(toJson(result));
  return {{"matches", matches}};
}

}  // namespace btz
