#pragma once

#include <map>

#include "core/game.h"

namespace btz {

/// Texts, by the number of plies before them.
using TextByPly = std::map<std::size_t, std::string>;

/// Between the comments that one move has.
inline constexpr std::string_view kCommentSeparator = " | ";

/// A variation: moves that leave a game, or another side line. Its plies count from there.
struct SideLine {
  /// The plies of the line that it leaves which come before it; at most all of them.
  std::size_t branch = 0;
  /// It has a move.
  Line line;
  TextByPly comments;
  TextByPly marks;
  std::vector<SideLine> variations;
};

/// Side lines lie no deeper than this in one another.
inline constexpr int kDeepestSideLine = 100;

struct GameRecord {
  /// Those that say who played and where; the game, its start and its result have their own places.
  std::vector<std::pair<std::string, std::string>> headers;
  Line line;
  Result result = Result::Unfinished;
  TextByPly comments;
  /// As they were written, with spaces between: "!?", "$2 +-".
  TextByPly marks;
  std::vector<SideLine> variations;
};

/// "*", "1-0", "0-1" or "1/2-1/2".
const char* pgnText(Result result);

/// For each ply of the line, and the next. A number goes with a turn of each side, however many
/// moves that is.
std::vector<int> moveNumbers(const Game& game, const Line& line, int first = 1);

/// The line's start, and the position after each ply.
std::vector<Position> positionsOf(const Game& game, const Line& line);

/// With a blank line at its end, so that records can be joined. Control characters in headers
/// and comments become spaces.
std::string toPgn(const Game& game, const GameRecord& record);

}  // namespace btz
