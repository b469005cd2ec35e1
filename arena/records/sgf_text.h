// The Smart Game Format, with moves written as we write them: (;GM[Breakthrough];W[d2-d3]).
#pragma once

#include "arena/records/record_text.h"

namespace btz {

bool isSgf(std::string_view text);

/// Whether `GM[number]` stands for a game of that name.
bool hasSgfNumber(std::string_view game, long long number);

/// A game for each tree. `GM` becomes its Variant header, though it be a number. The moves last as
/// long as the visit.
void splitSgfIntoGames(std::string_view text, const VisitWrittenGame& visit);

}  // namespace btz
