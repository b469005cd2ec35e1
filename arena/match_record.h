#pragma once

#include "arena/match.h"
#include "arena/records/pgn.h"

namespace btz {

struct RecordedPlayer {
  std::string name;
  const Contestant* contestant;
};

/// A game that was played with notes, with the headers and comments that cutechess would give it.
/// `players` are White and Black.
GameRecord matchRecord(const Game& game, const MatchGame& played, int round,
                       const std::array<RecordedPlayer, 2>& players);

}  // namespace btz
