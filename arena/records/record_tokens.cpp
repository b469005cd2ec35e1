// The tokeniser of PGN and plain moves.
#include <cctype>
#include <utility>

#include "arena/records/record_syntax.h"
#include "arena/records/record_words.h"
#include "base/system/text_file.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// What follows the name that a header's text begins with; empty if it has no name or no value.
std::string_view afterHeaderName(std::string_view inside) {
  const std::size_t end = std::min(inside.find_first_of(" \t\n\",[]"), inside.size());
  const bool named = inside.substr(end, 1).find_first_of(" \t\"") == 0 &&
                     std::isalpha(static_cast<unsigned char>(inside[0])) != 0;
  return named ? inside.substr(end) : std::string_view();
}

/// Whether `text` begins with a line feed and a quoted header, as another game would.
bool beginsHeaders(std::string_view text) {
  const std::string_view value = text.starts_with("\n[") ? afterHeaderName(text.substr(2)) : "";
  return value.starts_with(" \"") || value.starts_with('"');
}

/// The first of `letters` from `from` on, unless the headers of another game come before it.
std::size_t findInGame(std::string_view text, std::string_view letters, std::size_t from) {
  for (std::size_t at = from; at < text.size() && !beginsHeaders(text.substr(at)); ++at) {
    if (letters.find(text[at]) != kNone) return at;
  }
  return kNone;
}

/// The first ] outside quotes; but people leave quotes unbalanced, and then it is the line's last.
/// Without any, it is the line's end.
std::size_t closingBracketIn(std::string_view text) {
  std::size_t end = 1;
  for (bool quoted = false; end < text.size() && text[end] != '\n'; ++end) {
    if (text[end] == ']' && !quoted) return end;
    if (text[end] == '"' && text[end - 1] != '\\') quoted = !quoted;
  }
  return std::min(text.substr(0, end).rfind(']'), end);
}

/// With or without a number before it.
bool isMoveWord(const Game& game, std::string_view word) {
  return !movesInWord(game, word).empty() || !movesInWord(game, withoutMoveNumber(word)).empty();
}

bool beginsWithMoveOne(const Game& game, std::string_view text) {
  const std::string_view word = takeWord(text);
  return moveNumberIn(word) == "1." && isMoveWord(game, word == "1." ? takeWord(text) : word);
}

/// Whether a line of words may be moves with a slip in them, which must not pass for a title.
bool mayBeSlip(const Game& game, std::string_view line, bool amongMoves) {
  const bool numbered = moveNumberIn(line).ends_with('.');
  if (numbered && (amongMoves || !withoutMoveNumber(line).starts_with(' '))) return true;
  for (std::string_view word; !(word = takeWord(line)).empty();) {
    if (resemblesMove(withoutMoveNumber(word))) return true;
    if (numbered && (endingIn(word) || isMoveWord(game, word))) return true;
  }
  return false;
}

/// Whether words that run on into moves are a title all the same. `last` is the last of them.
bool headsMoves(std::string_view words, std::string_view last) {
  return last == "1" || (namesGame(words) && !resemblesMove(last));
}

/// A title is a line of words, or the words before a line's moves if a colon or move 1 sets them
/// off or they name a game. The label of a FEN counts as one too. Empty if the line has none.
std::string_view titleAtStartOf(const Game& game, std::string_view line, bool amongMoves) {
  std::string_view title;
  std::string_view toColon;
  bool prose = line.starts_with('#');
  for (std::string_view rest = line, last, word; !(word = takeWord(rest)).empty(); last = word) {
    const std::string_view here = line.substr(line.size() - rest.size() - word.size());
    if (!fenAtStartOf(here).empty() || (prose && beginsWithMoveOne(game, here)))
      return line.substr(0, line.size() - here.size());
    const std::string_view move = withoutMoveNumber(word);
    if (!prose && (isMoveWord(game, word) || endingIn(word) || endingIn(move))) return {};
    // Moves that are numbers or words can be part of a title too, as in "Round: 1".
    if (isMoveText(move) || (last.ends_with(':') && isMoveWord(game, word) && namesGame(title)))
      return toColon.empty() && headsMoves(title, last) ? title : toColon;
    title = line.substr(0, line.size() - rest.size());
    if (word.ends_with(':') || word == "=") toColon = title;
    prose = prose || isProse(word);
  }
  return prose && (namesGame(line) || !mayBeSlip(game, line, amongMoves)) ? line : "";
}

class RecordTokeniser : TextCursor {
 public:
  /// `depth` is the number of variations around the text.
  RecordTokeniser(TextCursor text, const ExpectedGame& game, const VisitToken& visit, int depth)
      : TextCursor(text), game_(game), visit_(visit), depth_(depth) {}

  void run() {
    while (!rest.empty()) {
      const char letter = rest[0];
      if (letter == '\n') mayBeTitle_ = true;
      if (letter == '\n') semicolonsSeparate_ = false;
      if (letter == ']') inList_ = false;
      if (letter == '[') {
        readBrackets();
      } else if (letter == '{') {
        readBraces();
      } else if (letter == '(') {
        readVariation();
      } else if (letter == ';') {
        readSemicolon(false);
      } else if (letter == '$') {
        readWord(take(rest.find_first_not_of(kDigits, 1)));
      } else if (const std::size_t size = std::max(separatorAt(rest), ignoredSize())) {
        take(size);
      } else if (depth_ == 0 && std::exchange(mayBeTitle_, false)) {
        readTitleAndFen();
      } else {
        readWord(takeWord(rest));
      }
    }
  }

 private:
  using enum RecordToken::Kind;

  void emit(RecordToken::Kind kind, std::string_view text, std::vector<RecordToken> inner = {}) {
    const bool beginsLine = kind == Move && std::exchange(lineOfLastMove_, line) != line;
    visit_({kind, beginsLine, false, line, text, std::move(inner)});
    lineOfLastToken_ = line;
    // Only after a line's first result, or a line of many games would take quadratic time.
    if (kind == Ending && amongMoves_ && std::exchange(lineOfLastEnding_, line) != line)
      mayBeTitle_ = true;
    if (kind == Move || kind == Header || kind == Fen || kind == Title || kind == Ending) {
      amongMoves_ = kind == Move;
      afterUnlistedMove_ = amongMoves_ && !inList_;
    }
  }

  [[nodiscard]] bool atLineStart() const { return lineOfLastToken_ < line; }
  [[nodiscard]] std::string_view restOfLine() const { return rest.substr(0, rest.find('\n')); }

  /// The length of a note after # or %, or of a list's bullet, if one begins here.
  [[nodiscard]] std::size_t ignoredSize() const {
    if (rest.starts_with("* ") && atLineStart()) {
      const std::size_t item = rest.find_first_not_of("* ");
      return item == kNone || rest[item] == '\n' ? 0 : item;
    }
    if (rest[0] != '#' && rest[0] != '%') return 0;
    const std::string_view note = restOfLine();
    // "#2 a2a3" counts the games.
    const bool counts = atLineStart() && parseInteger(note.substr(1, note.find(' ') - 1));
    return counts && !firstOfMoves(note).empty() ? 0 : note.size();
  }

  void readTitleAndFen() {
    const std::string_view beforeComment = rest.substr(0, rest.find_first_of("{\n"));
    const std::string_view title =
        fenAtStartOf(rest).empty()
            ? take(titleAtStartOf(game_(), beforeComment, amongMoves_).size())
            : "";
    const std::string_view fen = take(fenAtStartOf(rest).size());
    if (fen.empty()) {
      if (!title.empty()) emit(Title, trimmed(title));
      return;
    }
    emit(Fen, fen);
    const std::string_view text = restOfLine();
    std::string_view after = text;
    const std::string word = lowerCase(takeWord(after));
    const bool opcode = !afterHeaderName(trimmed(text)).empty() && !word.starts_with("mov") &&
                        (word.size() == 2 || !resemblesMove(word));
    if (word == "moves" && !trimmed(text).starts_with(';')) take(text.size() - after.size());
    if (opcode && text.find_first_of(";\"") != kNone) emit(Comment, take(text.size()));
  }

  void readWord(std::string_view word) {
    std::string_view number = endingIn(word) ? "" : moveNumberIn(word);
    // Where moves can be numbers, only a dot makes a move number.
    if (number.find_first_not_of(kDigits) == kNone && !game_().spec().shortMoves &&
        (number.size() < word.size() || spellsMove(game_(), "1"))) {
      number = {};
    }
    if (number.find_first_of(kDigits) == 0) emit(MoveNumber, number);
    word.remove_prefix(number.size());
    std::vector<std::string_view> moves = movesInWord(game_(), word);
    if (endingIn(word)) {
      emit(Ending, word);
    } else if (moves.empty() && isMark(word)) {
      emit(Mark, word);
    } else if (moves.empty() && (hasLetter(word) || word.find_first_of(kDigits) < word.size())) {
      moves.push_back(word.substr(0, word.find_last_not_of('.') + 1));
    }
    for (const std::string_view move : moves) emit(Move, move);
    if (rest.starts_with(';')) readSemicolon(true);
  }

  /// It begins a comment, except in "a2a3; a7a6" and "a2a3 ; a7a6 ; b2b3".
  void readSemicolon(bool touchesWord) {
    take(1);
    if (semicolonsSeparate_) return;
    const std::string_view after = restOfLine();
    semicolonsSeparate_ =
        !atLineStart() && (touchesWord || after.find(';') != kNone) && !firstOfMoves(after).empty();
    if (!semicolonsSeparate_) emit(Aside, take(after.size()));
  }

  /// After moves outside brackets, those inside are an aside, unless they begin a line as a list.
  [[nodiscard]] bool opensList() const {
    const std::string_view inside = rest.substr(1, rest.find_first_of("[]\n", 1) - 1);
    std::string_view after = inside;
    const std::string_view first = takeWord(after);
    const std::string_view number = moveNumberIn(first);
    if (first.empty()) return true;
    if (afterUnlistedMove_ && (!number.empty() || !atLineStart())) return false;
    if (trimmed(afterHeaderName(inside)).starts_with('"')) return false;
    return ((number.ends_with('.') || resemblesMove(first)) && !firstOfMoves(inside).empty()) ||
           spellsMove(game_(), first);
  }

  void readBrackets() {
    if (opensList()) {
      take(1);
      inList_ = true;
      lineOfLastMove_ = 0;
      return;
    }
    const std::size_t end = closingBracketIn(rest);
    const std::string_view inside = trimmed(rest.substr(1, end - 1));
    const bool named = !afterHeaderName(inside).empty();
    const bool quoted = inside.find('"') != kNone;
    // [%clk 0:05] is no header, and nor is [good move] among the moves.
    const bool header = amongMoves_ ? inside.ends_with('"') || (atLineStart() && namesGame(inside))
                                    : quoted || firstOfMoves(inside).empty();
    // A header may lack its ], but only if no moves could be lost in it.
    if (rest.substr(end).starts_with(']') || (named && quoted && firstOfMoves(inside).empty())) {
      emit(named && header && depth_ == 0 ? Header : Aside, inside);
      take(end);
    } else {
      giveUp("this [ is never closed");
    }
  }

  void readBraces() {
    const std::size_t end = findInGame(rest, "}", 0);
    const std::string_view inside = rest.substr(1, end - 1);
    // Moves and then another { mean that the } is that of a later comment.
    const std::size_t inner = inside.find('{');
    if (end == kNone || (inner != kNone && !firstOfMoves(inside.substr(0, inner)).empty())) {
      giveUp("this { is never closed");
    } else {
      emit(Comment, inside);
      take(end + 1);
    }
  }

  void readVariation() {
    std::size_t end = 0;
    for (int open = 1; open > 0; open += (rest[end] == '(' ? 1 : 0) - (rest[end] == ')' ? 1 : 0)) {
      const char* wanted = rest[end] == ';' ? "\n" : "(){;";
      end = findInGame(rest, rest[end] == '{' ? "}" : wanted, end + 1);
      if (end == kNone) {
        giveUp("this ( is never closed");
        return;
      }
    }
    const std::string_view inside = rest.substr(1, end - 1);
    std::vector<RecordToken> inner;
    const VisitToken add = [&](RecordToken&& token) { inner.push_back(std::move(token)); };
    if (depth_ == kDeepestSideLine) {
      add({.kind = Fault, .text = kTooDeep});
    } else {
      RecordTokeniser({inside, line}, game_, add, depth_ + 1).run();
    }
    emit(Variation, inside, std::move(inner));
    take(end + 1);
  }

  /// Goes on at the next game's headers, so that nothing is searched twice.
  void giveUp(const char* cause) {
    emit(Fault, cause);
    while (!rest.empty() && !beginsHeaders(rest)) take(1);
  }

  const ExpectedGame& game_;
  const VisitToken& visit_;
  int depth_;
  int lineOfLastToken_ = 0;
  int lineOfLastMove_ = 0;
  int lineOfLastEnding_ = 0;
  /// For the rest of this line.
  bool semicolonsSeparate_ = false;
  bool mayBeTitle_ = true;
  bool inList_ = false;
  bool amongMoves_ = false;
  bool afterUnlistedMove_ = false;
};

}  // namespace

void forEachToken(std::string_view text, const ExpectedGame& game, const VisitToken& visit) {
  RecordTokeniser({text}, game, visit, 0).run();
}

}  // namespace btz
