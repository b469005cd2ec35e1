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
  /// A line without moves stands between it and the move before, with that move's notes.
  bool afterGap = false;
  /// Words where a move is due: a fault, unless the game is over.
  bool isRemark = false;
};

struct WrittenVariation;

/// Its comments have no control characters.
struct WrittenLine {
  std::vector<WrittenMove> moves;
  /// These two are by the number of moves before them.
  std::map<std::size_t, std::string> comments;
  std::map<std::size_t, std::string> marks;
  /// In the order of their `after`.
  std::vector<WrittenVariation> variations;

  // After the moves so far.
  void addComment(std::string_view text);
  void addMark(std::string_view mark);
  /// With the mark that it ends in.
  void addMove(const WrittenMove& move);
};

struct WrittenVariation : WrittenLine {
  /// It follows so many moves, and takes the place of the last.
  std::size_t after = 0;
  /// It goes on after those moves instead.
  bool goesOn = false;
  /// All between its parentheses, and where that begins.
  std::string_view text;
  int line = 0;
  /// Why it is not read, whatever the rules say.
  std::string fault;
};

/// Its headers have no control characters.
struct WrittenGame : WrittenLine {
  std::vector<std::pair<std::string, std::string>> headers;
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
};

/// Adds `text` to `comment`, with single spaces and no control characters.
void appendComment(std::string& comment, std::string_view text);

/// The `fault` of a variation that lies too deep in others.
inline constexpr const char* kTooDeep = "it is nested too deeply";

using VisitWrittenGame = std::function<void(const WrittenGame&)>;

/// The custom game, if any, whose moves are to be expected under these headers.
using CustomGameOf = std::function<std::optional<Game>(const WrittenGame&)>;

/// For PGN or plain moves. The moves point into `text`.
void splitIntoGames(std::string_view text, const CustomGameOf& customGameOf,
                    const VisitWrittenGame& visit);

}  // namespace btz
