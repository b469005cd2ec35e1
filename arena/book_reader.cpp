// Reads books of openings: `parseOpenings` of arena/openings.h.
#include <utility>

#include "arena/openings.h"
#include "arena/records/record_moves.h"
#include "arena/records/record_words.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

/// Whether an opening may take several lines, or share one. Numbers at the start of lines do not
/// show that by themselves, since they may count the openings and not the moves.
bool isBookOfGames(const Game& game, std::string_view text) {
  using enum RecordToken::Kind;
  bool games = isSgf(text);
  bool lineGoesOn = false;
  bool countsMoves = false;
  int lastLine = 0;
  int lineOfList = 0;
  const auto look = [&](const RecordToken& token) {
    const bool number = token.kind == MoveNumber;
    const bool one = isNumberOne(token);
    const bool sameLine = std::exchange(lastLine, token.line) == token.line;
    // A move that begins a list, after another on its line.
    const bool nextList = token.beginsLine && std::exchange(lineOfList, token.line) == token.line;
    games = games || token.kind == Header || nextList;
    countsMoves = countsMoves || token.kind == Ending || (number && (one ? lineGoesOn : sameLine));
    lineGoesOn = lineGoesOn || (number && !one && !sameLine);
  };
  if (!games) forEachToken(text, [&]() -> const Game& { return game; }, look);
  return games || (lineGoesOn && countsMoves);
}

void addOpening(const Game& game, const ReadGame& read, OpeningBook& openings) {
  if (read.game.name() != game.name())
    throw InputError("it is of {}, but {} is played", read.game.name(), game.name());
  if (!read.fault.empty()) throw InputError("{}", read.fault);
  if (game.isOver(read.record.line.position())) throw InputError("that game is already over");
  openings.add(read.record.line);
}

/// A line that is only a comment or a title adds no opening.
void readLineOfBook(const Game& game, std::string_view text, OpeningBook& openings) {
  using enum RecordToken::Kind;
  const auto add = [&](const WrittenGame& written) {
    ReadGame read{game, {.line = Line(written.start(game))}};
    if (const std::string cause = playTokens(read, written.tokens); !cause.empty())
      throw InputError("{}", cause);
    if (read.flipped) throw InputError("its first move is Black's, but each line is one opening");
    const auto isOpening = [](const RecordToken& token) {
      return token.kind == Move || token.kind == Fen;
    };
    const auto hidesMoves = [](const RecordToken& token) {
      return !firstOfMoves(token.text).empty();
    };
    if (std::ranges::any_of(written.tokens, isOpening)) {
      addOpening(game, read, openings);
    } else if (std::ranges::any_of(written.tokens, hidesMoves)) {
      throw InputError("{} is no FEN or plain list of moves; begin a comment with #",
                       inQuotes(text));
    }
  };
  parseRecord(text, [&](const WrittenGame& /*headers*/) { return game; }, add);
}

}  // namespace

OpeningBook parseOpenings(const Game& game, std::string_view text, const std::string& origin) {
  const std::string plain = withPlainSpacing(text);
  OpeningBook openings(game);
  // The number of the line that is read, in a book of lines.
  int line = 0;
  try {
    if (isBookOfGames(game, plain)) {
      forEachGame(plain, game, [&](const ReadGame& read) { addOpening(game, read, openings); });
    } else {
      for (TextCursor cursor{plain}; !cursor.rest.empty(); cursor.take(1)) {
        line = cursor.line;
        const std::string_view opening = trimmed(cursor.take(cursor.rest.find('\n')));
        if (!opening.starts_with(';'))
          readLineOfBook(game, opening.substr(0, opening.find('#')), openings);
      }
    }
  } catch (const InputError& error) {
    if (line > 0) throw InputError("{}:{}: {}", origin, line, error.what());
    throw InputError("{}: game {}, {}", origin, openings.size() + 1, error.what());
  }
  if (openings.empty()) throw InputError("{} holds no openings", origin);
  return openings;
}

}  // namespace btz
