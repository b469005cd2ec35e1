#include "arena/records/record_reader.h"

#include <utility>

#include "arena/records/record_moves.h"
#include "arena/records/record_words.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/registry.h"

namespace btz {
namespace {

/// A few bytes make such a game, and it takes a hundred times as many to keep.
constexpr long long kMostEmptyGames = 10'000;

bool readsFen(const Game& game, const std::string& fen) {
  try {
    parseFen(game, fen);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool fitsSize(const Game& game, const std::string& size) {
  const BoardSize board = game.shape().board;
  return size.empty() || size == fmt::format("{}x{}", board.width, board.height);
}

/// SGF names a game by a number, and leaves its board to the size.
Game gameOfSgf(long long number, const std::string& size, const std::optional<Game>& usual) {
  if (usual && hasSgfNumber(usual->name(), number) && fitsSize(*usual, size)) return *usual;
  for (const Game& game : registeredGames()) {
    if (hasSgfNumber(game.name(), number) && fitsSize(game, size)) return Game(game.name());
  }
  // Its author may have called it anything.
  if (usual && !usual->spec().shortMoves && fitsSize(*usual, size)) return *usual;
  throw InputError(
      "this SGF is of another game, GM[{}]{}; if it is among those of BTZERO_GAMES, name it with "
      "--game",
      number, size.empty() ? "" : " on " + inQuotes(size));
}

Game gameOf(const WrittenGame& written, const std::optional<Game>& usual) {
  const std::string& variant = written.variant;
  if (const auto number = parseInteger(variant)) return gameOfSgf(*number, written.size, usual);
  // The default game's name is also that of its series, and so leaves the board open.
  if (!variant.empty() && variant != kDefaultGame) return Game(variant);
  const auto fits = [&](const Game& game) {
    return variant.empty() || game.spec().series == variant;
  };
  const bool usualFits = usual && fits(*usual);
  Game assumed = usualFits ? *usual : Game(kDefaultGame);
  if (!written.size.empty() && (assumed.spec().shortMoves || !written.fen.empty()))
    return fitsSize(assumed, written.size) ? assumed
                                           : Game(fmt::format("{}-{}", kDefaultGame, written.size));
  if (written.fen.empty() || (usualFits && readsFen(assumed, written.fen))) return assumed;
  Game shown = gameOfFen(written.fen);
  return fits(shown) && !(usualFits && shown.shape().board == assumed.shape().board) ? shown
                                                                                     : assumed;
}

/// With no moves yet, but with a fault if its headers have one.
ReadGame setUp(const WrittenGame& written, const std::optional<Game>& usual) {
  ReadGame read{.game = usual ? *usual : Game(kDefaultGame),
                .record = {.headers = written.headers, .line = Line({})}};
  try {
    read.game = gameOf(written, usual);
    read.record.line = Line(written.start(read.game));
  } catch (const InputError& error) {
    read.record.line = Line(read.game.start());
    read.fault = error.what();
  }
  return read;
}

/// A game must not come out empty or short because its moves were taken for something else.
std::string faultOfHiddenMoves(const ReadGame& read, const WrittenGame& written) {
  using enum RecordToken::Kind;
  const auto last =
      std::ranges::find(written.tokens.rbegin(), written.tokens.rend(), Move, &RecordToken::kind);
  const bool noMove = last == written.tokens.rend();
  const bool empty = noMove && read.record.line.start() == read.game.start();
  const bool decided = written.result != Result::Unfinished || written.resigned;
  int numbers = 0;
  for (const RecordToken& token : RecordTokens(last.base(), written.tokens.end())) {
    if (noMove && token.kind == MoveNumber && ++numbers == 2)
      return fmt::format("line {}: it has only numbers, and those are no moves", token.line);
    // Our own records name their game, and may have nothing but side lines.
    const bool mayHide = token.kind != Variation || written.variant.empty();
    const bool mayGoOn = token.kind == Aside && !decided;
    const RecordToken move{.kind = Move,
                           .text = (empty && mayHide) || mayGoOn ? firstOfMoves(token.text) : ""};
    if (move.text.empty() || (!empty && legalPlies(read, {&move, 1}) == 0)) continue;
    return fmt::format(
        "line {}: the moves from {} on stand in brackets or a comment: take them out if they were "
        "played",
        token.line, inQuotes(move.text));
  }
  return "";
}

/// Words alone are no game.
bool isGame(const WrittenGame& written) {
  return std::ranges::any_of(written.tokens, [](const RecordToken& token) {
    using enum RecordToken::Kind;
    return token.kind == Move || token.kind == Fault || token.kind == Header || token.kind == Fen ||
           !firstOfMoves(token.text).empty();
  });
}

ReadGame playedOnFittingBoard(const WrittenGame& written, ReadGame read) {
  playTokens(read, written.tokens);
  // A series is taken to mean the usual game's board, but its name is also that of its own board.
  if (read.fault.empty() || written.variant != read.game.spec().series) return read;
  ReadGame standard = setUp(written, std::nullopt);
  playTokens(standard, written.tokens);
  return std::move(standard.fault.empty() ? standard : read);
}

ReadGame readGame(const WrittenGame& written, const std::optional<Game>& usual,
                  const VisitGame& visitEarlier) {
  ReadGame read = setUp(written, usual);
  if (!read.fault.empty()) return read;
  read = written.bare ? playBareLines(read, written.tokens, visitEarlier)
                      : playedOnFittingBoard(written, std::move(read));
  if (read.fault.empty()) read.fault = faultOfHiddenMoves(read, written);
  Result& result = read.record.result;
  if (written.resigned && read.fault.empty())
    result = winFor(opponent(read.record.line.position().mover));
  // In a game without draws, such a result only says that it was not played out.
  if (winnerOf(written.result) || (written.result == Result::Draw && read.game.spec().mayDraw))
    result = written.result;
  return read;
}

}  // namespace

void forEachGame(std::string_view text, const std::optional<Game>& usual, const VisitGame& visit) {
  long long emptyLessOthers = 0;
  bool undecodable = text.find(kUndecodable) != std::string_view::npos;
  const VisitGame finish = [&](ReadGame&& read) {
    const Line& line = read.record.line;
    if (read.game.isOver(line.position())) read.record.result = read.game.result(line.position());
    emptyLessOthers += line.position() == read.game.start() ? 1 : -1;
    if (emptyLessOthers > kMostEmptyGames) {
      throw InputError("over {} of its games have no move that can be read{}", kMostEmptyGames,
                       read.fault.empty() ? "" : ", such as this: " + read.fault);
    }
    if (std::exchange(undecodable, false))
      read.caveats.emplace_back(
          "some letters cannot be read: to keep them, save the file as UTF-8");
    visit(std::move(read));
  };
  const std::string plain = withPlainSpacing(text);
  const bool sgf = isSgf(plain);
  const auto read = [&](const WrittenGame& written) {
    if (sgf || isGame(written)) finish(readGame(written, usual, finish));
  };
  const auto expected = [&](const WrittenGame& head) {
    return setUp({.variant = head.variant, .size = head.size, .fen = head.fen}, usual).game;
  };
  sgf ? parseSgf(plain, read) : parseRecord(plain, expected, read);
}

std::vector<ReadGame> readGames(std::string_view text, const std::optional<Game>& usual,
                                std::size_t most) {
  std::vector<ReadGame> games;
  forEachGame(text, usual, [&](ReadGame&& read) {
    if (games.size() == most) {
      throw InputError("that is more than {} games; `btzero analyse` takes any number", most);
    }
    games.push_back(std::move(read));
  });
  return games;
}

}  // namespace btz
