// What a record's headers and comments say of how its game was played.
#pragma once

#include "arena/records/pgn.h"

namespace btz {

/// Whether no player chose that move, counted from 0: cutechess and our matches mark it "book".
bool isFromBook(const GameRecord& record, std::size_t ply);

/// Whether it was lost off the board: on time, by an illegal move or by a lost connection. If it
/// does not say, a result that is not the one that the rules see coming shows it too.
bool isForfeit(const Game& game, const GameRecord& record);

}  // namespace btz
