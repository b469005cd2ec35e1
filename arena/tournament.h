#pragma once

#include <functional>

#include "arena/ratings.h"

namespace btz {

/// Plays a short match, and gives the first player's score. An empty score ends the tournament.
using PlayShortMatch = std::function<Score(int first, int second)>;

/// Goes on until every player has `gamesEach` games. Pairings follow the results so far, since a
/// round robin over a wide field spends most of its games on foregone conclusions.
Crosstable playTournament(int players, int gamesEach, const PlayShortMatch& play);

}  // namespace btz
