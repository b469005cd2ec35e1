#pragma once

#include "core/game.h"

namespace btz {

struct GameRecord {
  /// Those that say who played and where; the game, its start and its result are added.
  std::vector<std::pair<std::string, std::string>> headers;
  Line line;
  std::optional<Side> winner;
  /// Why it ended, where the moves do not show that.
  std::string closingComment;
};

/// With a blank line at its end, so that records can be joined.
std::string toPgn(const Game& game, const GameRecord& record);

}  // namespace btz
