#include "arena/ladder.h"

#include <iostream>

#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/shared.h"
#include "cli/contest.h"
#include "cli/output.h"
#include "cli/status_line.h"

namespace btz {
namespace {

constexpr double kLadderMilliseconds = 1;
constexpr int kDefaultGamesPerRung = 40;
/// Below this, starting a search takes longer than the search.
constexpr double kLeastSeconds = 1e-5;

std::string factorText(double factor) {
  return fmt::format("{:.{}f}", factor, factor < 10 ? 2 : 0);
}

std::string conclusion(const EvenFactor& even) {
  const auto& [factor, low, high] = even;
  if (factor && low && high) {
    return fmt::format("needs {} times as long to hold even [{}, {}]", factorText(*factor),
                       factorText(*low), factorText(*high));
  }
  if (low) return fmt::format("needs over {} times as long to hold even", factorText(*low));
  if (high) return fmt::format("needs under {} times as long to hold even", factorText(*high));
  return "may hold even at any of these times; more games would tell";
}

}  // namespace

void runLadder(const EvalArguments& arguments) {
  Contest contest(arguments, std::array{arguments.player, arguments.against}, kLadderMilliseconds);
  const Entrant& player = contest.entrants()[0];
  Entrant opponent = contest.entrants()[1];
  const double seconds = player.contestant.limits.seconds;
  if (seconds == kForever || !PlayerName(arguments.against).allowance.empty()) {
    throw InputError("--ladder needs a movetime for the first player, and no limit on the second");
  }

  const double leastSeconds =
      opponent.name.isOutsideEngine() ? kLeastOutsideSeconds : kLeastSeconds;
  const double least = std::min(1.0, std::max(1 / arguments.ladderMost, leastSeconds / seconds));
  int forfeits = 0;
  const int pairs = (arguments.games.value_or(kDefaultGamesPerRung) + 1) / 2;
  const std::string label = opponent.name.label;
  const std::vector<Rung> rungs = climbLadder(least, arguments.ladderMost, [&](double factor) {
    opponent.contestant.limits = {.seconds = factor * seconds};
    opponent.name.label = fmt::format("{},movetime={:g}", label, 1000 * factor * seconds);
    Shared<Score> soFar;
    const StatusLine status([&] {
      return fmt::format("against {:g} times the time: {}", factor, describe(soFar.get()));
    });
    const MatchResult result =
        contest.play(player, opponent, contest.nextOpenings(pairs), pairs, [&](const Score& score) {
          soFar.set(score);
          return lopsided(score);
        });
    forfeits += result.forfeits[0] + result.forfeits[1];
    return result.score;
  });

  if (contest.interrupted()) spdlog::warn("Stopped early; this is the result so far.");
  const EvenFactor even = evenFactor(rungs);
  Json json{{"movetime", 1000 * seconds},     {"factor", orNull(even.factor)},
            {"factor_low", orNull(even.low)}, {"factor_high", orNull(even.high)},
            {"forfeits", forfeits},           {"rungs", Json::array()}};
  std::string text = fmt::format("{} at {:g} ms a move, against {} at\n", player.name.label,
                                 1000 * seconds, label);
  for (const auto& [factor, score] : rungs) {
    json["rungs"]
        .emplace_back(Json{{"factor", factor}})
        .update(scoreJson(score.wins(), score.games()));
    text += fmt::format("{:>10g} ms: {}\n", 1000 * factor * seconds, describe(score));
  }
  if (forfeits > 0) text += fmt::format("Forfeited games: {}\n", forfeits);
  if (arguments.json) {
    printJson(json);
  } else {
    std::cout << fmt::format("{}{} {}.\n", text, label, conclusion(even));
  }
}

}  // namespace btz
