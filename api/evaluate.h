#pragma once

#include "api/common/json.h"
#include "api/common/match_runner.h"

namespace btz {

struct EvalOptions : MatchOptions {
  std::string player = "shipped";
  std::string against = "baseline";
  /// Empty, or the two leads in Elo that a sequential test tells apart.
  std::vector<double> sprt;
  double sprtError = 0.05;
};

/// Who played what.
struct MatchSetup {
  MatchSetup(const MatchRunner& runner, std::uint64_t openingsSeed)
      : game(runner.game().name()),
        players{runner.entrants()[0].spec, runner.entrants()[1].spec},
        seed(openingsSeed) {}

  std::string game;
  /// The player, then its opponent.
  std::array<PlayerSpec, 2> players;
  std::uint64_t seed;
};

struct EvalResult {
  MatchSetup setup;
  MatchResult match;
  std::optional<Sprt> sprt;
  /// Games that were an earlier one, move for move.
  int repeatedGames;
};

/// Plays a match. After an interrupt, the result is of the games so far. Throws InputError.
EvalResult evaluate(const EvalOptions& options, const Backend& backend, Monitor& monitor);

/// "passed", "failed" or "undecided".
const char* verdictOf(const Sprt& sprt, const Score& score);

/// The milliseconds a move of the player, then of its opponent.
Json timesJson(const std::array<ThinkingTime, 2>& times);

Json toJson(const MatchSetup& setup);
Json toJson(const EvalResult& result);

}  // namespace btz
