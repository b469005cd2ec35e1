// The last step of reading records: written moves are played by the rules.
#pragma once

#include "arena/records/record_reader.h"
#include "arena/records/record_text.h"

namespace btz {

/// Some of a `WrittenGame`'s own.
using WrittenMoves = std::span<const WrittenMove>;

/// Whether `moves`, as the next of `read`, show that it has the first player at the top.
bool isFlipped(const ReadGame& read, WrittenMoves moves);

/// The pass, if the mover has no other move. People leave that out of their records.
std::optional<Action> forcedPass(const Game& game, const Position& position);

/// How many of `moves` could be played next.
std::size_t legalPlies(const ReadGame& read, WrittenMoves moves);

/// Gives `read` the comments and variations that stand before the first move.
void addOpeningNotes(ReadGame& read, const WrittenGame& written);

/// Plays `moves`, with their comments, marks and variations, up to the first fault. A variation
/// that cannot be played becomes a comment.
void playWritten(ReadGame& read, const WrittenGame& written, WrittenMoves moves);

}  // namespace btz
