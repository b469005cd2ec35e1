#pragma once

#include <map>

#include "core/game.h"

namespace btz {

struct GameRecord {
  /// Those that say who played and where; the game, its start and its result have their own places.
  std::vector<std::pair<std::string, std::string>> headers;
  Line line;
  Result result = Result::Unfinished;
  /// By the number of plies before them.
  std::map<std::size_t, std::string> comments;
  /// "?" and the like, by the ply that they follow, from 1.
  std::map<std::size_t, std::string> marks;
  /// Other lines, each with all its moves from the start of the game.
  std::vector<Line> variations;
};

/// "*", "1-0", "0-1" or "1/2-1/2".
const char* pgnText(Result result);

/// How many plies two lines from one start have in common.
std::size_t sharedPlies(const Line& one, const Line& other);

/// For each ply of the line, and the next. A number goes with a turn of each side, however many
/// moves that is.
std::vector<int> moveNumbers(const Game& game, const Line& line);

/// With a blank line at its end, so that records can be joined. Control characters in headers
/// and comments become spaces.
std::string toPgn(const Game& game, const GameRecord& record);

}  // namespace btz
