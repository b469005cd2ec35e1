// Records as they are written, before the rules see them. PGN and plain moves go through a
// tokeniser and a grammar; SGF has a reader of its own. Both give the same tree.
#pragma once

#include <functional>

#include "arena/records/pgn.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {

struct RecordToken {
  enum class Kind : std::uint8_t {
    Header,      ///< What stands between its brackets.
    Fen,         ///< One that is not in a header.
    Title,       ///< Words that begin a line. In the tree, only those that stand for a move.
    Comment,     ///< In braces, or the opcodes of EPD.
    Aside,       ///< A comment in square brackets or after a semicolon, which may hide moves.
    Variation,   ///< What stands between its parentheses.
    Mark,        ///< $2, !? or +-.
    MoveNumber,  ///< With its dots.
    Move,        ///< Any other word: only the rules can tell whether it is a move.
    Ending,      ///< A result or a resignation.
    Fault,       ///< Why the rest of the game or the variation cannot be read.
  };

  Kind kind;
  /// A move is the first of its line of text, or of its list in brackets.
  bool beginsLine = false;
  /// A line of text without moves stands between it and the move before, with that move's notes.
  bool afterGap = false;
  int line = 0;
  std::string_view text;
  /// The tokens of a variation, or the variations that SGF gives in place of a move.
  std::vector<RecordToken> inner;
};

/// True for "1.", "1" and "01.", but not for Black's "1...".
inline bool isNumberOne(const RecordToken& token) {
  const std::size_t digits = token.text.size() - (token.text.ends_with('.') ? 1 : 0);
  return token.kind == RecordToken::Kind::MoveNumber &&
         parseInteger(token.text.substr(0, digits)) == 1;
}

inline constexpr const char* kTooDeep = "it is nested too deeply";

struct WrittenGame {
  /// Without control characters.
  std::vector<std::pair<std::string, std::string>> headers;
  /// The headers that say what was played. `variant` is in lower case, and `size` is like 8x8.
  std::string variant, size, fen;
  std::vector<RecordToken> tokens;
  Result result = Result::Unfinished;
  bool resigned = false;
  /// It has no headers or move numbers, so that it may be several games.
  bool bare = true;

  void addHeader(std::string_view name, std::string_view value);
  /// Throws InputError for a bad FEN.
  [[nodiscard]] Position start(const Game& game) const {
    return fen.empty() ? game.start() : parseFen(game, fen);
  }
};

/// A text that is read from its start, and the number of the line that has been reached.
struct TextCursor {
  std::string_view rest;
  int line = 1;

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    line += static_cast<int>(std::ranges::count(taken, '\n'));
    rest.remove_prefix(taken.size());
    return taken;
  }
};

// These readers need a text that has been through `withPlainSpacing`, and run in linear time. What
// they hand to `visit` points into that text, or lasts only as long as that call.

/// Whose moves to expect now, since some games spell theirs as numbers or words.
using ExpectedGame = std::function<const Game&()>;
using VisitToken = std::function<void(RecordToken&&)>;
void forEachToken(std::string_view text, const ExpectedGame& game, const VisitToken& visit);

using VisitWrittenGame = std::function<void(const WrittenGame&)>;
/// Whose moves to expect under a game's headers.
using GameOfHeaders = std::function<Game(const WrittenGame&)>;
void parseRecord(std::string_view text, const GameOfHeaders& gameOf, const VisitWrittenGame& visit);

bool isSgf(std::string_view text);
/// `GM` becomes a game's `variant`, even where it is a number.
void parseSgf(std::string_view text, const VisitWrittenGame& visit);
/// Whether `GM[number]` stands for a game of that name.
bool hasSgfNumber(std::string_view game, long long number);

}  // namespace btz
