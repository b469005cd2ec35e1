#pragma once

#include <vector>

#include "base/random.h"
#include "core/game.h"

namespace btz {

/// `count` random openings that end in different, undecided positions. They are `plies` long, or
/// longer where there are too few of those. A tiny board may give fewer, and always gives one.
std::vector<Line> randomOpenings(const Game& game, std::size_t count, int plies, Random random);

}  // namespace btz
