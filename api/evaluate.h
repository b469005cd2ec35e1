#pragma once

#include "api/common/json.h"
#include "api/common/participants.h"

namespace btz {

struct EvalOptions : MatchOptions {
  std::vector<std::string> players{"shipped"};
  std::vector<std::string> opponents{"baseline"};
  /// A run directory among `players` stands for all its snapshots.
  bool snapshots = false;
  /// Empty, or the two leads in Elo that a sequential test tells apart.
  std::vector<double> sprt;
  double sprtError = 0.05;
  /// A CSV file for the results.
  std::optional<std::string> data;
};

/// Who played what.
struct MatchSetup {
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
  /// If the player is one.
  std::optional<Snapshot> snapshot;
};

/// Each player's match against the first opponent, then against the second, and so on.
struct EvalTable {
  std::vector<EvalResult> matches;
};

/// All matches have the same openings. After an interrupt, the results are of the games so far.
/// Throws InputError.
EvalTable evaluate(const EvalOptions& options, const Backend& backend, Monitor& monitor);

/// "passed", "failed" or "undecided".
const char* verdictOf(const Sprt& sprt, const Score& score);

/// The milliseconds a move of the player, then of its opponent.
Json timesJson(const std::array<ThinkingTime, 2>& times);

Json toJson(const MatchSetup& setup);
Json toJson(const EvalResult& result);
Json toJson(const EvalTable& table);

std::string csvHeaderOfMatches();
std::string csvRow(const EvalResult& result);

}  // namespace btz
