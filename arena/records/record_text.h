// The second step of reading records: from tokens to games of words, without the rules.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.h"

namespace btz {

/// Between the comments that one move has.
inline constexpr std::string_view kCommentSeparator = " | ";

struct WrittenMove {
  std::string_view text;
  int line = 0;
  /// It is the first of its line, or of its list in brackets.
  bool beginsLine = false;
  /// Words where a move is due: a fault, unless the game is over.
  bool isRemark = false;
};

/// Its headers and comments have no control characters.
struct WrittenGame {
  std::vector<std::pair<std::string, std::string>> headers;
  std::vector<WrittenMove> moves;
  /// By the number of moves before them.
  std::map<std::size_t, std::string> comments;
  /// The first of some moves that stand in a comment after the game's last, and may be meant as
  /// its.
  std::optional<WrittenMove> moveInComment;
  Result result = Result::Unfinished;
  bool resigned = false;
  /// Its first move is numbered "1...".
  bool blackBegins = false;
  /// Without headers or move numbers, only the rules can tell where one game ends.
  bool numbered = false;
  /// Of the text, where it has one: "line 7: this { is never closed".
  std::string fault;

  void addHeader(std::string_view name, std::string_view value);
  /// After the moves so far.
  void addComment(std::string_view text);
};

using VisitWrittenGame = std::function<void(const WrittenGame&)>;

/// The custom game, if any, whose moves are to be expected under these headers.
using CustomGameOf = std::function<std::optional<Game>(const WrittenGame&)>;

/// For PGN or plain moves. The moves point into `text`. Variations are dropped.
void splitIntoGames(std::string_view text, const CustomGameOf& customGameOf,
                    const VisitWrittenGame& visit);

}  // namespace btz
