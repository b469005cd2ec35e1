// What a player did over many reviewed games.
#pragma once

#include "arena/analysis/annotation.h"

namespace btz {

/// By the record's header, or else "White" or "Black".
std::string playerName(const GameRecord& record, Side side);

/// The one player of `games` that a user means: by the whole name, or by a part of it in any case.
/// Throws InputError, with the names that there are.
std::string playerMeant(std::span<const ReviewedGame> games, const std::string& text);

/// A move of a game, which must outlive it.
struct GameMove {
  const ReviewedGame* game;
  std::size_t ply;

  [[nodiscard]] const ReviewedMove& move() const { return game->review.moves[ply]; }
  /// As the record numbers it.
  [[nodiscard]] int number() const;
  [[nodiscard]] Position before() const;
};

struct PlayerSummary {
  std::string name;
  /// A game against itself counts once for each side.
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  /// The moves that the player chose itself, and did not take from a book.
  SideSummary moves;
  /// A few of its moves that were not sound, the costliest first.
  std::vector<GameMove> worst;
};

/// One for every player, those with the most games first.
std::vector<PlayerSummary> playerSummaries(std::span<const ReviewedGame> games);

}  // namespace btz
