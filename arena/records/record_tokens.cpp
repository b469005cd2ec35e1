#include "arena/records/record_tokens.h"

#include <algorithm>
#include <cctype>

#include "arena/records/record_words.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

/// The name that a header's text begins with, if a value follows; else empty.
std::string_view headerNameIn(std::string_view inside) {
  const std::size_t end = inside.find_first_of(" \t\n\",[]");
  const bool named = end != std::string_view::npos &&
                     std::isalpha(static_cast<unsigned char>(inside[0])) != 0 &&
                     std::string_view(" \t\"").find(inside[end]) != std::string_view::npos;
  return named ? inside.substr(0, end) : std::string_view();
}

/// Whether `text` begins with a line feed and a quoted header, as another game would.
bool beginsHeaders(std::string_view text) {
  if (!text.starts_with("\n[")) return false;
  const std::string_view name = headerNameIn(text.substr(2));
  const std::string_view after = text.substr(2 + name.size());
  return !name.empty() && (after.starts_with(" \"") || after.starts_with('"'));
}

class RecordTokenizer {
 public:
  RecordTokenizer(std::string_view text, const std::function<const Game*()>& game,
                  const std::function<void(const RecordToken&)>& visit)
      : rest_(text), game_(game), visit_(visit) {}

  void run() {
    readLineStart();
    while (!rest_.empty()) step();
  }

  void runInVariation(int line) {
    line_ = line;
    inVariation_ = true;
    run();
  }

 private:
  using enum RecordToken::Kind;
  static constexpr std::size_t kNone = std::string_view::npos;

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  [[nodiscard]] std::string_view restOfLine() const { return rest_.substr(0, rest_.find('\n')); }

  void emit(RecordToken::Kind kind, std::string_view text) {
    visit_({.kind = kind, .text = text, .line = line_});
    lineOfLastToken_ = line_;
    if (kind == Header || kind == Fen || kind == Ending || kind == Unclosed) {
      amongMoves_ = afterUnlistedMove_ = false;
    } else if (kind == Title || kind == Move) {
      amongMoves_ = kind == Move;
      afterUnlistedMove_ = amongMoves_ && openLists_ == 0;
    }
  }

  void step() {
    switch (rest_[0]) {
      case '\n':
        take(1);
        readLineStart();
        break;
      case '[':
        readBrackets();
        break;
      case ']':
        openLists_ = std::max(openLists_ - 1, 0);
        emit(ListEnd, take(1));
        break;
      case '{':
        readBraces();
        break;
      case '(':
        readVariation();
        break;
      case ';':
        readSemicolon();
        break;
      case '#':
      case '%':
        take(restOfLine().size());
        break;
      case '$':
        if (const auto nag = take(rest_.find_first_not_of(kDigits, 1)); nag.size() > 1)
          emit(Mark, nag);
        break;
      default:
        if (separatesWords(rest_[0])) {
          take(1);
        } else {
          readWord(takeWord(rest_));
        }
    }
  }

  void readLineStart() {
    semicolonsSeparate_ = false;
    if (inVariation_) return;
    take(rest_.find_first_not_of(" \t"));
    // The bullet of a list, not a result.
    if (rest_.starts_with("* ") && !firstOfMoves(restOfLine()).empty()) take(2);
    const std::string_view line = restOfLine();
    // "#2 a2a3" counts the games, and is no comment.
    if (const std::string_view word = line.substr(0, line.find(' '));
        word.starts_with('#') && parseInteger(word.substr(1)) && !firstOfMoves(line).empty()) {
      emit(Title, take(word.size()));
      return;
    }
    if (line.empty() || std::string_view("[{(;#%").find(line[0]) != kNone) return;
    if (std::string_view rest = line; !movesIn(takeWord(rest)).empty()) return;
    if (const std::size_t end = startposIn(line); end > 0) {
      take(end);
      readFen("startpos");
      return;
    }
    const std::string_view title =
        titleAtStartOf(beforeCustomMoves(line.substr(0, line.find('{'))));
    take(title.size());
    const std::string_view fen = fenAtStartOf(restOfLine());
    if (!fen.empty() && !separatesWords(trimmed(fen)[0])) {
      // A label, such as "position fen".
      readFen(take(fen.size()));
    } else if (!title.empty()) {
      emit(Title, trimmed(title));
    }
  }

  /// The label of "Game 1: 4 4 1 3", whose moves would pass for prose; or else the whole line.
  [[nodiscard]] std::string_view beforeCustomMoves(std::string_view line) const {
    const std::size_t colon = line.find(": ");
    if (colon == kNone || !namesGame(line.substr(0, colon))) return line;
    std::string_view rest = line.substr(colon + 1);
    const std::string_view word = takeWord(rest);
    const bool moves = game_() != nullptr && (word.starts_with("1.") || !movesIn(word).empty());
    return moves ? line.substr(0, colon + 1) : line;
  }

  /// The length of "position startpos" or "startpos" at the start of the line, or 0.
  static std::size_t startposIn(std::string_view line) {
    std::string_view rest = line;
    std::string word = lowerCase(takeWord(rest));
    if (word == "position") word = lowerCase(takeWord(rest));
    return word == "startpos" ? line.size() - rest.size() : 0;
  }

  void readFen(std::string_view fen) {
    emit(Fen, trimmed(fen));
    std::string_view line = restOfLine();
    const std::string_view after = trimmed(line);
    const std::size_t size = line.size();
    const std::string word = lowerCase(takeWord(line));
    const bool opcode = !headerNameIn(after).empty() && !word.starts_with("mov") &&
                        (word.size() == 2 || !resemblesMove(word));
    if (word == "moves" && !after.starts_with(';')) {
      take(size - line.size());
    } else if (opcode && after.find_first_of(";\"") != kNone) {
      emit(Comment, take(size));
    }
  }

  /// The word, if it is a move of a custom game; or the moves that are joined in it; or none.
  [[nodiscard]] std::vector<std::string_view> movesIn(std::string_view word) const {
    const Game* game = game_();
    if (word.empty() || endingIn(word)) return {};
    if (game != nullptr && spellsMove(*game, word)) return {word};
    return joinedMoves(game, word);
  }

  void readWord(std::string_view word) {
    std::string_view number = endingIn(word) ? "" : moveNumberIn(word);
    // Where moves can be numbers, only a dot makes a move number.
    if (number.find_first_not_of(kDigits) == kNone && game_() != nullptr &&
        (number.size() < word.size() || spellsMove(*game_(), "1"))) {
      number = {};
    }
    if (number.find_first_of(kDigits) == 0) emit(MoveNumber, number);
    word.remove_prefix(number.size());
    if (endingIn(word)) {
      emit(Ending, word);
    } else if (const auto moves = movesIn(word); !moves.empty()) {
      for (const std::string_view move : moves) emit(Move, move);
    } else if (isMark(word)) {
      emit(Mark, word);
    } else if (!isGlyph(word)) {
      emit(Move, word.substr(0, word.find_last_not_of('.') + 1));
    }
    if (rest_.starts_with(';') && !semicolonsSeparate_) readSemicolon(true);
  }

  /// It begins a comment, except in "a2a3; a7a6" and "a2a3 ; a7a6 ; b2b3".
  void readSemicolon(bool touchesWord = false) {
    if (!semicolonsSeparate_) {
      const std::string_view after = restOfLine().substr(1);
      semicolonsSeparate_ = lineOfLastToken_ == line_ &&
                            (touchesWord || after.find(';') != kNone) &&
                            !firstOfMoves(after).empty();
    }
    if (semicolonsSeparate_) {
      take(1);
    } else {
      emit(Aside, take(restOfLine().size()).substr(1));
    }
  }

  /// After moves outside brackets, those inside are a variation, unless they begin a line as a
  /// list.
  [[nodiscard]] bool opensList() const {
    const std::string_view inside = rest_.substr(1, rest_.find_first_of("[]\n", 1) - 1);
    std::string_view words = inside;
    const std::string_view first = takeWord(words);
    if (first.empty()) return true;
    const bool numbered = !moveNumberIn(first).empty();
    if (afterUnlistedMove_ && (numbered || lineOfLastToken_ == line_)) return false;
    const bool number = numbered && moveNumberIn(first).ends_with('.');
    return (number || resemblesMove(first)) && !firstOfMoves(inside).empty() &&
           (headerNameIn(inside).empty() || !trimmed(words).starts_with('"'));
  }

  /// The first ] outside quotes; but people leave quotes unbalanced, and then the line's last.
  [[nodiscard]] std::size_t closingBracket() const {
    std::size_t end = 0;
    std::size_t lastBracket = 0;
    for (bool quoted = false; end < rest_.size() && rest_[end] != '\n'; ++end) {
      if (rest_[end] == ']') lastBracket = end;
      if (rest_[end] == ']' && !quoted) break;
      if (rest_[end] == '"' && rest_[end - 1] != '\\') quoted = !quoted;
    }
    return lastBracket > 0 ? lastBracket : end;
  }

  void readBrackets() {
    if (opensList()) {
      take(1);
      ++openLists_;
      return;
    }
    const std::size_t end = closingBracket();
    const std::string_view inside = trimmed(rest_.substr(1, end - 1));
    const bool named = !headerNameIn(inside).empty();
    const bool quoted = inside.find('"') != kNone;
    const bool closed = rest_.substr(end).starts_with(']');
    // A header may lack its ], but only if no moves could be lost in it.
    if (!closed && (!named || !quoted || !firstOfMoves(inside).empty())) {
      giveUp();
      return;
    }
    take(end + (closed ? 1 : 0));
    // Unlike [%clk 0:05], or [good move] among the moves.
    const bool header = named && (amongMoves_ ? inside.ends_with('"') ||
                                                    (lineOfLastToken_ < line_ && namesGame(inside))
                                              : quoted || firstOfMoves(inside).empty());
    emit(header ? Header : Aside, inside);
  }

  /// The first of `letters` from `from` on, unless the headers of another game come before.
  [[nodiscard]] std::size_t findInGame(std::string_view letters, std::size_t from) const {
    for (std::size_t at = from; at < rest_.size() && !beginsHeaders(rest_.substr(at)); ++at) {
      if (letters.find(rest_[at]) != kNone) return at;
    }
    return kNone;
  }

  /// Passes over all that `findInGame` has searched, so that nothing is searched twice.
  void giveUp() {
    emit(Unclosed, rest_.substr(0, 1));
    std::size_t end = 0;
    while (end < rest_.size() && !beginsHeaders(rest_.substr(end))) ++end;
    take(end);
  }

  void readBraces() {
    const std::size_t end = findInGame("}", 0);
    const std::string_view inside = rest_.substr(1, end == kNone ? 0 : end - 1);
    // Moves and then another { mean that the } is that of a later comment.
    const std::size_t inner = inside.find('{');
    if (end == kNone || (inner != kNone && !firstOfMoves(inside.substr(0, inner)).empty())) {
      giveUp();
      return;
    }
    emit(Comment, inside);
    take(end + 1);
  }

  void readVariation() {
    std::size_t at = 0;
    for (int depth = 1; depth > 0;) {
      const char* wanted = rest_[at] == ';' ? "\n" : "(){;";
      at = findInGame(rest_[at] == '{' ? "}" : wanted, at + 1);
      if (at == kNone) {
        giveUp();
        return;
      }
      depth += (rest_[at] == '(' ? 1 : 0) - (rest_[at] == ')' ? 1 : 0);
    }
    emit(Variation, rest_.substr(1, at - 1));
    take(at + 1);
  }

  std::string_view rest_;
  const std::function<const Game*()>& game_;
  const std::function<void(const RecordToken&)>& visit_;
  int line_ = 1;
  int lineOfLastToken_ = 0;
  int openLists_ = 0;
  bool inVariation_ = false;
  bool amongMoves_ = false;
  bool afterUnlistedMove_ = false;
  /// For the rest of this line.
  bool semicolonsSeparate_ = false;
};

}  // namespace

void forEachToken(std::string_view text, const std::function<const Game*()>& game,
                  const std::function<void(const RecordToken&)>& visit) {
  RecordTokenizer(text, game, visit).run();
}

void forEachTokenIn(const RecordToken& variation, const std::function<const Game*()>& game,
                    const std::function<void(const RecordToken&)>& visit) {
  RecordTokenizer(variation.text, game, visit).runInVariation(variation.line);
}

}  // namespace btz
