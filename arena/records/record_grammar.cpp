// The grammar of PGN and plain moves:
//
//   game      = (Header | Fen | Title)* item* Ending?
//   item      = MoveNumber | Move | Mark | Comment | Aside | Variation
//   Variation = "(" item* ")"
//
// A game without an Ending lasts until a Header, a Fen, move 1, or a Title that heads more moves.
#include <fmt/format.h>

#include "arena/records/record_syntax.h"
#include "arena/records/record_words.h"
#include "base/text.h"

namespace btz {
namespace {

std::string headerValueIn(std::string_view quoted) {
  if (quoted.starts_with('"')) quoted.remove_prefix(1);
  if (quoted.ends_with('"')) quoted.remove_suffix(1);
  std::string value;
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    if (quoted.substr(at, 2) == R"(\")" || quoted.substr(at, 2) == R"(\\)") ++at;
    value += quoted[at];
  }
  return value;
}

class RecordGrammar {
 public:
  RecordGrammar(const GameOfHeaders& gameOf, const VisitWrittenGame& visit)
      : gameOf_(gameOf), visit_(visit) {}

  void run(std::string_view text) {
    const auto expected = [&]() -> const Game& {
      return expected_ ? *expected_ : expected_.emplace(gameOf_(game_));
    };
    forEachToken(text, expected, [&](RecordToken&& token) { read(std::move(token)); });
    visit_(game_);
  }

 private:
  using enum RecordToken::Kind;

  static std::string_view nameOf(const RecordToken& header) {
    return header.kind == Fen ? "FEN" : header.text.substr(0, header.text.find_first_of(" \t\""));
  }

  [[nodiscard]] bool beginsGame(const RecordToken& token) const {
    if (token.kind == Header || token.kind == Fen)
      return ended_ || moves_ > 0 || nameOf(token) == firstHeader_;
    // After a single move, the number is only written again.
    if (isNumberOne(token)) return ended_ || moves_ > (title_ ? 0U : 1U);
    if (token.kind == Move) return ended_ || (moves_ > 0 && titleBeginsGame_);
    return token.kind == Fault && ended_ && title_;
  }

  /// A title at its end goes to the next game.
  void endGame() {
    const bool handsOn = title_ && (moves_ > 0 || ended_ || titleBeginsGame_);
    const std::size_t kept = handsOn ? *title_ : game_.tokens.size();
    WrittenGame next{.tokens = {game_.tokens.begin() + kept, game_.tokens.end()}};
    game_.tokens.resize(kept);
    visit_(game_);
    game_ = std::move(next);
    title_ = handsOn ? std::optional<std::size_t>(0) : std::nullopt;
    firstHeader_ = {};
    moves_ = 0;
    ended_ = false;
  }

  /// A title is a comment if it heads its game. Among the moves, it stays a fault.
  void settleTitle() {
    if (title_ && moves_ == 0) {
      for (RecordToken& token : std::span(game_.tokens).subspan(*title_)) {
        if (token.kind == Title) token.kind = Comment;
      }
    }
    title_.reset();
    titleBeginsGame_ = false;
  }

  void read(RecordToken&& token) {
    if (beginsGame(token)) endGame();
    token.afterGap = moves_ > 0 && token.line > endOfMoves_ + 1;
    if (token.kind == Move || token.line == endOfMoves_)
      endOfMoves_ = token.line + static_cast<int>(std::ranges::count(token.text, '\n'));
    if (token.kind == Header || token.kind == Fen) {
      readHeader(token);
    } else if (token.kind == Title) {
      readTitle(token);
    } else if (token.kind == Move || (token.kind == MoveNumber && !ended_)) {
      if (token.kind == Move || moves_ > 0) settleTitle();
      moves_ += token.kind == Move ? 1 : 0;
      game_.bare = game_.bare && token.kind == Move;
    } else if (token.kind == Ending) {
      readEnding(token.text);
      return;
    }
    ended_ = ended_ || token.kind == Fault;
    if (token.kind != Mark || (moves_ > 0 && !ended_)) game_.tokens.push_back(std::move(token));
  }

  void readHeader(const RecordToken& token) {
    settleTitle();
    const std::string_view name = nameOf(token);
    // Not for each header, since finding the game can take long.
    if (firstHeader_.empty() || lowerCase(name) == "variant") expected_.reset();
    if (firstHeader_.empty()) firstHeader_ = name;
    const std::string_view value = token.text.substr(token.kind == Fen ? 0 : name.size());
    game_.addHeader(name, headerValueIn(trimmed(value)));
  }

  /// It is a comment at once if it cannot stand for a move.
  void readTitle(RecordToken& token) {
    const bool named = namesGame(token.text);
    if (!title_) title_ = game_.tokens.size();
    titleBeginsGame_ = titleBeginsGame_ || named || (token.afterGap && game_.bare);
    if (named || token.afterGap || ended_) token.kind = Comment;
  }

  void readEnding(std::string_view ending) {
    // "Ann vs Ben", and under it their result, can head a game.
    if (title_ && firstHeader_.empty() && (ended_ || moves_ == 0)) return;
    const Result result = endingIn(ending).value_or(Result::Unfinished);
    if (result != Result::Unfinished) game_.result = result;
    game_.resigned = game_.resigned || isResignation(ending);
    title_.reset();
    ended_ = true;
  }

  const GameOfHeaders& gameOf_;
  const VisitWrittenGame& visit_;
  std::optional<Game> expected_;
  WrittenGame game_;
  /// The name of the game's first header, which begins another game if it comes again.
  std::string_view firstHeader_;
  std::size_t moves_ = 0;
  /// Among the tokens, the first title since the last move. What follows tells whose it is.
  std::optional<std::size_t> title_;
  bool titleBeginsGame_ = false;
  /// The game has had its Ending; comments may still follow.
  bool ended_ = false;
  /// The line of the last move, or that on which a note that begins there ends.
  int endOfMoves_ = 0;
};

}  // namespace

void WrittenGame::addHeader(std::string_view name, std::string_view value) {
  const std::string key = lowerCase(name);
  const std::string shown = withoutControls(value, ' ');
  const std::string given(shown == "?" ? "" : trimmed(shown));
  bare = false;
  if (key == "variant") {
    variant = lowerCase(given) == "standard" ? "" : lowerCase(given);
  } else if (key == "size" || key == "boardsize") {
    size =
        parseInteger(given) ? fmt::format("{0}x{0}", given) : joined(words(lowerCase(given)), "");
  } else if (key == "fen") {
    fen = lowerCase(given) == "startpos" ? "" : given;
  } else if (key == "result") {
    result = endingIn(given).value_or(Result::Unfinished);
  } else if (key != "setup") {
    headers.emplace_back(withoutControls(name, '_'), shown);
  }
}

void parseRecord(std::string_view text, const GameOfHeaders& gameOf,
                 const VisitWrittenGame& visit) {
  RecordGrammar(gameOf, visit).run(text);
}

}  // namespace btz
