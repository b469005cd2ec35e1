#pragma once

#include <vector>

#include "base/random.h"
#include "core/game.h"

namespace btz {

inline constexpr Range kOpeningPliesRange = Range::integers(0, 100);
inline constexpr std::uintmax_t kMaxBookBytes = 64 << 20;

/// `count` random openings that end in different, undecided positions. They are `plies` long, or
/// longer where there are too few of those. A tiny board may give fewer, and always gives one.
std::vector<Line> randomOpenings(const Game& game, std::size_t count, int plies, Random random);

/// A book: games in PGN or SGF, or one opening on each line, as a FEN, EPD, moves from the start,
/// or "FEN moves ...". Throws InputError, naming `origin` and the line or game.
std::vector<Line> parseOpenings(const Game& game, std::string_view text, const std::string& origin);

}  // namespace btz
