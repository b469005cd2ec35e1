#include <iostream>

#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/shared.h"
#include "cli/contest.h"
#include "cli/output.h"
#include "cli/status_line.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr double kDefaultMilliseconds = 10;
constexpr int kDefaultGames = 200;
constexpr int kDefaultMostSprtGames = 20'000;

std::optional<Sprt> sprtOf(const EvalArguments& arguments) {
  const std::vector<double>& elos = arguments.sprt;
  if (elos.empty()) return std::nullopt;
  if (elos.size() != 2 || elos[0] >= elos[1]) {
    throw InputError("--sprt takes two Elo differences, the lower first, such as 0,20");
  }
  return Sprt(elos[0], elos[1], arguments.sprtError);
}

const char* verdictOf(const Sprt& sprt, const Score& score) {
  if (!sprt.conclusive(score)) return "undecided";
  return sprt.evidence(score) > 0 ? "passed" : "failed";
}

void writeOpenings(const std::string& name, const Game& game, const std::vector<Line>& openings) {
  std::string text;
  for (const Line& opening : openings) text += toFen(game, opening.position()) + '\n';
  writeAtomically(preparedOutput(name), text);
}

Json toJson(const MatchResult& result, const std::optional<Sprt>& sprt) {
  const Score& score = result.score;
  Json json = scoreJson(score.wins(), score.games());
  json["forfeits"] = result.forfeits[0] + result.forfeits[1];
  json.update(eloJson(estimateElo(score)));
  json["as_white"] = scoreJson(result.winsAsWhite, score.games() / 2);
  json["as_black"] = scoreJson(score.wins() - result.winsAsWhite, score.games() / 2);
  json["pairs"] = score.pairs;
  if (sprt) {
    json["sprt"] = {{"result", verdictOf(*sprt, score)},
                    {"llr", sprt->evidence(score)},
                    {"bound", sprt->threshold()}};
  }
  return json;
}

void print(const std::vector<Entrant>& players, const MatchResult& result,
           const std::optional<Sprt>& sprt) {
  const Score& score = result.score;
  std::cout << fmt::format("{} against {}: {}\n", players[0].name.label, players[1].name.label,
                           describe(score));
  if (score.games() == 0) return;
  const double eachColour = score.games() / 2.0;
  std::cout << fmt::format(
      "As White {:.1f}%, as Black {:.1f}%. Pairs: {} won, {} split, {} lost.\n",
      100 * result.winsAsWhite / eachColour, 100 * (score.wins() - result.winsAsWhite) / eachColour,
      score.pairs[2], score.pairs[1], score.pairs[0]);
  for (int player = 0; player < 2; ++player) {
    if (result.forfeits[player] == 0) continue;
    std::cout << fmt::format("Forfeited by {}: {}\n", players[player].name.label,
                             result.forfeits[player]);
  }
  if (sprt) {
    std::cout << fmt::format("SPRT {}: log-likelihood ratio {:+.2f}, with bounds at ±{:.2f}.\n",
                             verdictOf(*sprt, score), sprt->evidence(score), sprt->threshold());
  }
}

}  // namespace

void runEval(const EvalArguments& arguments) {
  const std::optional<Sprt> sprt = sprtOf(arguments);
  Contest contest(arguments, std::array{arguments.player, arguments.against}, kDefaultMilliseconds);
  const std::vector<Entrant>& players = contest.entrants();

  const int games = arguments.games.value_or(sprt ? kDefaultMostSprtGames : kDefaultGames);
  int pairs = (games + 1) / 2;
  if (games % 2 != 0) spdlog::warn("Games come in pairs, so there will be {}.", 2 * pairs);
  // A file of openings is played once through, unless a number of games is asked for.
  const bool wholeFile = arguments.openings && !arguments.games;
  const std::vector<Line> openings = contest.nextOpenings(wholeFile ? INT32_MAX : pairs);
  if (wholeFile) pairs = static_cast<int>(openings.size());

  if (arguments.openingsOut) writeOpenings(*arguments.openingsOut, contest.game(), openings);

  const MatchResult result = [&] {
    Shared<Score> soFar;
    const Stopwatch watch;
    const StatusLine status([&] {
      const Score score = soFar.get();
      const double toVerdict = sprt ? std::abs(sprt->evidence(score)) / sprt->threshold() : 0;
      return progressBar(std::max(score.games() / (2.0 * pairs), toVerdict), watch.seconds()) +
             " | " + describe(score);
    });
    return contest.play(players[0], players[1], openings, pairs, [&](const Score& score) {
      soFar.set(score);
      // Repeated games would drive the test to a verdict without any evidence.
      return sprt && (sprt->conclusive(score) || contest.repetitive());
    });
  }();

  if (contest.interrupted()) spdlog::warn("Stopped early; this is the result so far.");
  if (arguments.json) {
    Json json = toJson(result, sprt);
    json["repeated_games"] = contest.repeats();
    printJson(json);
  } else {
    print(players, result, sprt);
  }
}

}  // namespace btz
