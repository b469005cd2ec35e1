// The last step of reading a record: its tree is played by the rules.
#pragma once

#include "arena/records/record_reader.h"
#include "arena/records/record_syntax.h"

namespace btz {

using RecordTokens = std::span<const RecordToken>;

/// How many moves among `tokens` could be played next.
std::size_t legalPlies(const ReadGame& read, RecordTokens tokens);

/// Whether `tokens`, as the next of `read`, show that it has the first player at the top.
bool isFlipped(const ReadGame& read, RecordTokens tokens);

/// Plays the moves, with their comments, marks and variations, up to the first fault. A variation
/// that cannot be played becomes a comment. Returns the fault's cause, without its place.
std::string playTokens(ReadGame& read, RecordTokens tokens);

/// The same for a text without headers or move numbers, where only the rules can tell where one
/// game ends. Each game begins as `empty`. The last is returned, and the others go to `visit`.
ReadGame playBareLines(const ReadGame& empty, RecordTokens tokens, const VisitGame& visit);

}  // namespace btz
