// Reads books of openings: `parseOpenings` of arena/openings.h.
#include "arena/openings.h"
#include "arena/records/record_moves.h"
#include "arena/records/record_tokens.h"
#include "arena/records/record_words.h"
#include "arena/records/sgf_text.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

using TokenKind = RecordToken::Kind;

auto ifCustom(const Game& game) {
  return [&game] { return !game.spec().shortMoves ? &game : nullptr; };
}

/// Whether openings and lines do not go one to one. Numbers at the start of lines do not show that
/// by themselves, since they may count the openings.
bool isBookOfGames(const Game& game, std::string_view text) {
  if (isSgf(text)) return true;
  bool games = false;
  bool lineGoesOn = false;
  bool countsMoves = false;
  RecordToken last{.kind = TokenKind::Comment, .text = {}, .line = 0};
  forEachToken(text, ifCustom(game), [&](const RecordToken& token) {
    const bool number = token.kind == TokenKind::MoveNumber;
    const bool one = token.text == "1." || token.text == "1";
    const bool sameLine = token.line == last.line;
    const bool afterEnd = last.kind == TokenKind::Ending || last.kind == TokenKind::ListEnd;
    if (token.kind == TokenKind::Header) games = true;
    if (sameLine && afterEnd && (number || token.kind == TokenKind::Move)) games = true;
    if (token.kind == TokenKind::Ending || (number && (one ? lineGoesOn : sameLine)))
      countsMoves = true;
    if (number && !one && !sameLine) lineGoesOn = true;
    last = token;
  });
  return games || (lineGoesOn && countsMoves);
}

void addOpening(const Game& game, const Line& line, OpeningBook& openings) {
  if (game.isOver(line.position())) throw InputError("that game is already over");
  openings.add(line);
}

void readBookOfGames(const Game& game, std::string_view text, const std::string& origin,
                     OpeningBook& openings) {
  try {
    forEachGame(text, game, [&](const ReadGame& read) {
      if (read.game.name() != game.name()) {
        throw InputError("it is of {}, but {} is played", read.game.name(), game.name());
      }
      if (!read.fault.empty()) throw InputError("{}", read.fault);
      addOpening(game, read.record.line, openings);
    });
  } catch (const InputError& error) {
    throw InputError("{}: game {}, {}", origin, openings.size() + 1, error.what());
  }
}

void playBookMove(const Game& game, std::string_view text, std::optional<Line>& line) {
  if (!line) line.emplace(game.start());
  ActionList meant = movesMeant(game, line->position(), text);
  if (const auto pass = meant.empty() ? forcedPass(game, line->position()) : std::nullopt) {
    line->play(game, *pass);
    meant = movesMeant(game, line->position(), text);
  }
  if (meant.size() != 1) {
    throw InputError("{} is {} in {}: {}", inQuotes(text),
                     meant.empty() ? "not a legal move" : "ambiguous",
                     toFen(game, line->position()), whyNotOneMove(game, line->position(), text));
  }
  line->play(game, meant[0]);
}

/// Nothing for a comment, or the name of an opening.
std::optional<Line> openingOnLine(const Game& game, std::string_view text) {
  if (trimmed(text).starts_with(';')) return std::nullopt;
  std::optional<Line> line;
  std::string_view unread;
  forEachToken(text, ifCustom(game), [&](const RecordToken& token) {
    if (token.kind == TokenKind::Fen) {
      line.emplace(parseFen(game, token.text));
    } else if (token.kind == TokenKind::Move) {
      playBookMove(game, token.text, line);
    } else if (token.kind == TokenKind::Unclosed) {
      throw InputError("this {} is never closed", token.text);
    } else if (token.kind == TokenKind::Title ? !namesGame(token.text)
                                              : !firstOfMoves(token.text).empty()) {
      unread = text;
    }
  });
  if (!line && !unread.empty()) {
    throw InputError("{} is no FEN or plain list of moves; begin a comment with #",
                     inQuotes(unread));
  }
  return line;
}

}  // namespace

OpeningBook parseOpenings(const Game& game, std::string_view text, const std::string& origin) {
  const std::string plain = withPlainSpacing(text);
  OpeningBook openings(game);
  if (isBookOfGames(game, plain)) {
    readBookOfGames(game, plain, origin, openings);
  } else {
    std::string_view rest = plain;
    for (int number = 1; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      try {
        if (auto opening = openingOnLine(game, line.substr(0, line.find('#'))))
          addOpening(game, *opening, openings);
      } catch (const InputError& error) {
        throw InputError("{}:{}: {}", origin, number, error.what());
      }
    }
  }
  if (openings.empty()) throw InputError("{} holds no openings", origin);
  return openings;
}

}  // namespace btz
