#include "arena/records/record_text.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "arena/records/pgn.h"
#include "arena/records/record_tokens.h"
#include "arena/records/record_words.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

std::pair<std::string_view, std::string> parseHeader(std::string_view inside) {
  const std::size_t end = std::min(inside.find_first_of(" \t\""), inside.size());
  std::string_view quoted = trimmed(inside.substr(end));
  if (quoted.starts_with('"')) quoted.remove_prefix(1);
  if (quoted.ends_with('"')) quoted.remove_suffix(1);
  std::string value;
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    if (quoted.substr(at, 2) == R"(\")" || quoted.substr(at, 2) == R"(\\)") ++at;
    value += quoted[at];
  }
  return {inside.substr(0, end), value};
}

/// Adds it after the moves that `parent` has so far.
void addVariation(WrittenLine& parent, const RecordToken& whole, const Game* custom, int depth) {
  using enum RecordToken::Kind;
  WrittenVariation variation{.after = parent.moves.size(), .text = whole.text, .line = whole.line};
  const auto read = [&](const RecordToken& token) {
    if (token.kind == Move) {
      variation.addMove({.text = token.text, .line = token.line});
    } else if (token.kind == Mark) {
      variation.addMark(token.text);
    } else if (token.kind == Variation) {
      addVariation(variation, token, custom, depth + 1);
    } else if (token.kind == Unclosed) {
      variation.fault = fmt::format("its {} is never closed", token.text);
    } else if (token.kind != MoveNumber && token.kind != ListEnd) {
      variation.addComment(token.text);
    }
  };
  if (depth > kDeepestSideLine) {
    variation.fault = kTooDeep;
  } else {
    forEachTokenIn(whole, [&] { return custom; }, read);
  }
  parent.variations.push_back(std::move(variation));
}

class Splitter {
 public:
  Splitter(const CustomGameOf& customGameOf, const VisitWrittenGame& visit)
      : customGameOf_(customGameOf), visit_(visit), custom_(customGameOf({})) {}

  /// Null for a built-in game.
  [[nodiscard]] const Game* customGame() const { return custom_ ? &*custom_ : nullptr; }

  void read(const RecordToken& token) {
    if (token.line == endOfMoves_)
      endOfMoves_ += static_cast<int>(std::ranges::count(token.text, '\n'));
    switch (token.kind) {
      case Header: {
        const auto [name, value] = parseHeader(token.text);
        readHeader(name, value);
        if (token.text.find(' ', name.size() + 1) != std::string_view::npos) noteMovesIn(token);
        break;
      }
      case Fen:
        readHeader("FEN", token.text);
        break;
      case Title:
        readTitle(token);
        break;
      case Comment:
      case Aside:
        readComment(token);
        break;
      case Variation:
        readVariation(token);
        break;
      case Mark:
        if (!game_.moves.empty() && !closed_) game_.addMark(token.text);
        break;
      case MoveNumber:
        readNumber(token.text);
        break;
      case Move:
        readMove(token);
        break;
      case Ending:
        readEnding(endingIn(token.text).value_or(GameEnding::Open));
        break;
      case ListEnd:
        afterList_ = true;
        break;
      case Unclosed:
        if (closed_ && title_) endGame();
        if (game_.fault.empty())
          game_.fault = fmt::format("line {}: this {} is never closed", token.line, token.text);
        closed_ = true;
    }
  }

  void finish() {
    // Words alone are no game.
    if (!game_.moves.empty() || !game_.headers.empty()) titleStaysInGame();
    endGame();
  }

 private:
  using enum RecordToken::Kind;

  /// Lines of words since the last move. What follows them tells to which game they belong.
  struct PendingTitle {
    WrittenMove first;
    std::string text;
    bool namesGame = false;
    bool afterGap = false;
  };

  void endGame() {
    if (std::exchange(numbers_, 0) > 1 && game_.moves.empty() && !game_.headers.empty() &&
        game_.fault.empty())
      game_.fault = custom_ ? "it has only numbers that are no moves"
                            : "it has only numbers: a move is written as its squares, such as a2a3";
    if (!game_.moves.empty() || !game_.headers.empty() || !game_.fault.empty() ||
        game_.moveInComment) {
      visit_(game_);
    }
    game_ = {};
    closed_ = false;
  }

  void readTitle(const RecordToken& token) {
    if (!title_) {
      title_.emplace();
      title_->first = {
          .text = token.text, .line = token.line, .beginsLine = true, .isRemark = true};
      title_->afterGap = !game_.moves.empty() && token.line > endOfMoves_ + 1;
    }
    title_->text.append(token.text) += ' ';
    title_->namesGame = title_->namesGame || namesGame(token.text);
  }

  void keepTitleAsComment() {
    if (title_) game_.addComment(title_->text);
    title_.reset();
  }

  /// It may stand for moves, unless it is clearly something else.
  void titleStaysInGame() {
    if (!title_) return;
    const WrittenMove remark = title_->first;
    const bool harmless = closed_ || title_->namesGame || title_->afterGap;
    keepTitleAsComment();
    if (!harmless) game_.moves.push_back(remark);
  }

  void readHeader(std::string_view name, std::string_view value) {
    const bool again = !game_.headers.empty() && game_.headers[0].first == name;
    if (again && game_.moves.empty() && title_ && !title_->namesGame) titleStaysInGame();
    if (closed_ || again || !game_.moves.empty()) endGame();
    keepTitleAsComment();
    game_.addHeader(name, value);
    // Not for each header, which would take quadratic time.
    if (game_.headers.size() == 1 || lowerCase(name) == "variant") {
      custom_ = customGameOf_({.headers = {game_.headers.back()}});
    }
  }

  void noteMovesIn(const RecordToken& token) {
    const std::string_view move = firstOfMoves(token.text);
    if (!move.empty() && !game_.moveInComment)
      game_.moveInComment = {.text = move, .line = token.line};
  }

  [[nodiscard]] bool lastHeaderIs(std::string_view name) const {
    return !game_.headers.empty() && game_.headers.back().first == name;
  }

  void readVariation(const RecordToken& token) {
    // Our own records end their headers so, and may have nothing but side lines.
    if (game_.moves.empty() && !lastHeaderIs("FEN") && !lastHeaderIs("Variant")) noteMovesIn(token);
    if (title_ && (closed_ || game_.moves.empty())) {
      title_->text += fmt::format("({}) ", token.text);
    } else {
      addVariation(game_, token, customGame(), 1);
    }
  }

  void readComment(const RecordToken& token) {
    // A game that has moves may well have more in its braces; and so may a puzzle.
    if (token.kind == Aside || (game_.moves.empty() && !lastHeaderIs("FEN"))) noteMovesIn(token);
    if (title_) {
      title_->text.append(token.text) += ' ';
    } else {
      game_.addComment(token.text);
    }
  }

  void atMoveOne() {
    const auto isMove = [&](const WrittenMove& move) {
      return resemblesMove(move.text) || (custom_ && spellsMove(*custom_, move.text));
    };
    if (!closed_ && !game_.moves.empty() && std::ranges::none_of(game_.moves, isMove)) {
      // Those words were a title.
      std::string title;
      for (const WrittenMove& word : std::exchange(game_.moves, {})) title.append(word.text) += ' ';
      game_.comments.erase(game_.comments.upper_bound(0), game_.comments.end());
      game_.marks.clear();
      for (WrittenVariation& variation : game_.variations) variation.after = 0;
      game_.addComment(title);
    }
    // After a single move, the number is only written again.
    if (closed_ || game_.moves.size() > (title_ ? 0 : 1)) endGame();
    keepTitleAsComment();
  }

  void readNumber(std::string_view number) {
    const std::size_t digits = std::min(number.find_first_not_of(kDigits), number.size());
    const bool one = parseInteger(number.substr(0, digits)) == 1;
    const bool ofBlack = number.size() > digits + 1;
    if (one && !ofBlack) atMoveOne();
    if (one && ofBlack && game_.moves.empty()) game_.blackBegins = true;
    if (!closed_ && !game_.moves.empty()) titleStaysInGame();
    if (!closed_ || one) game_.numbered = true;
    ++numbers_;
  }

  void readMove(const RecordToken& token) {
    const bool bare = game_.headers.empty() && !game_.numbered;
    const bool newTitle =
        title_ && !game_.moves.empty() && (title_->namesGame || (title_->afterGap && bare));
    if (closed_ || newTitle) endGame();
    if (game_.moves.empty()) keepTitleAsComment();
    titleStaysInGame();
    const bool beginsLine = std::exchange(afterList_, false) || game_.moves.empty() ||
                            game_.moves.back().line != token.line || game_.moves.back().isRemark;
    game_.addMove({.text = token.text,
                   .line = token.line,
                   .beginsLine = beginsLine,
                   .afterGap = token.line > endOfMoves_ + 1});
    endOfMoves_ = token.line;
    game_.moveInComment.reset();
  }

  void readEnding(GameEnding ending) {
    // "Ann vs Ben", and under it their result, can head a game.
    if (title_ && game_.headers.empty() && (closed_ || game_.moves.empty())) return;
    titleStaysInGame();
    if (ending == GameEnding::WhiteWins) game_.result = Result::WhiteWins;
    if (ending == GameEnding::BlackWins) game_.result = Result::BlackWins;
    if (ending == GameEnding::Draw) game_.result = Result::Draw;
    if (ending == GameEnding::MoverResigns) game_.resigned = true;
    closed_ = true;
  }

  const CustomGameOf& customGameOf_;
  const VisitWrittenGame& visit_;
  std::optional<Game> custom_;
  WrittenGame game_;
  std::optional<PendingTitle> title_;
  /// Its result has been read; comments may still follow.
  bool closed_ = false;
  bool afterList_ = false;
  /// The line of the last move, or that on which a note that begins there ends.
  int endOfMoves_ = 0;
  std::size_t numbers_ = 0;
};

}  // namespace

void WrittenGame::addHeader(std::string_view name, std::string_view value) {
  headers.emplace_back(withoutControls(name, '_'), withoutControls(value, ' '));
}

void WrittenLine::addComment(std::string_view text) {
  std::string& comment = comments[moves.size()];
  appendComment(comment, text);
  if (comment.empty()) comments.erase(moves.size());
}

void WrittenLine::addMark(std::string_view mark) {
  std::string& all = marks[moves.size()];
  all.append(all.empty() ? "" : " ").append(mark);
}

void WrittenLine::addMove(const WrittenMove& move) {
  const std::string_view mark = markAtEndOf(move.text);
  moves.push_back(move);
  if (mark.empty()) return;
  moves.back().text = move.text.substr(0, move.text.rfind(mark));
  addMark(mark);
}

void appendComment(std::string& comment, std::string_view text) {
  std::string plain = withoutControls(text, ' ');
  const auto repeated =
      std::ranges::unique(plain, [](char a, char b) { return a == ' ' && b == a; });
  plain.erase(repeated.begin(), repeated.end());
  if (trimmed(plain).empty()) return;
  comment.append(comment.empty() ? "" : kCommentSeparator).append(trimmed(plain));
}

void splitIntoGames(std::string_view text, const CustomGameOf& customGameOf,
                    const VisitWrittenGame& visit) {
  Splitter splitter(customGameOf, visit);
  forEachToken(
      text, [&] { return splitter.customGame(); },
      [&](const RecordToken& token) { splitter.read(token); });
  splitter.finish();
}

}  // namespace btz
