// What the rest of the program assumes of a game's rules, tried on random games.
#pragma once

#include <cstdint>

#include "core/game.h"

namespace btz {

/// A game that passes the checks may still have longer lines, which random moves do not find.
inline constexpr int kLongestRandomGame = 10'000;

/// What the random games were like.
struct ConformanceReport {
  int games = 0;
  std::int64_t positions = 0;
  int whiteWins = 0;
  int draws = 0;
  int longestGame = 0;
  int mostMoves = 0;
};

/// Plays whole games until it has seen that many positions. Throws InputError, which names the
/// first rule that is broken and a position that shows it.
ConformanceReport checkRules(const Game& game, std::int64_t positions);

}  // namespace btz
