#include "arena/records/record_reader.h"

#include "arena/records/bare_lines.h"
#include "arena/records/sgf_text.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/registry.h"

namespace btz {
namespace {

/// A few bytes make such a game, and it takes a hundred times as many to keep.
constexpr long long kMostEmptyGames = 10'000;

/// The headers that say what was played.
struct Setting {
  std::string variant;
  /// Such as 8x8.
  std::string size;
  std::string fen;
  std::string result;
};

Setting takeSetting(const WrittenGame& written, GameRecord& record) {
  Setting setting;
  for (const auto& [name, value] : written.headers) {
    const std::string key = lowerCase(name);
    const std::string given(value == "?" ? "" : trimmed(value));
    if (key == "variant") {
      setting.variant = lowerCase(given);
    } else if (key == "size" || key == "boardsize") {
      setting.size =
          parseInteger(given) ? fmt::format("{0}x{0}", given) : joined(words(lowerCase(given)), "");
    } else if (key == "fen") {
      setting.fen = lowerCase(given) == "startpos" ? "" : given;
    } else if (key == "result") {
      setting.result = given;
    } else if (key != "setup") {
      record.headers.emplace_back(name, value);
    }
  }
  return setting;
}

bool readsFen(const Game& game, const std::string& fen) {
  try {
    parseFen(game, fen);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool hasSize(const Game& game, const std::string& size) {
  return size == fmt::format("{}x{}", game.shape().board.width, game.shape().board.height);
}

/// SGF names a game by a number, and leaves its board to the size.
Game gameOfSgf(const Setting& setting, long long number, const std::optional<Game>& usual) {
  const auto fits = [&](const Game& game) {
    return setting.size.empty() || hasSize(game, setting.size);
  };
  if (usual && hasSgfNumber(usual->name(), number) && fits(*usual)) return *usual;
  for (const Game& game : registeredGames()) {
    if (hasSgfNumber(game.name(), number) && fits(game)) return Game(game.name());
  }
  // Its author may have called it anything.
  if (usual && !usual->spec().shortMoves && fits(*usual)) return *usual;
  throw InputError(
      "this SGF is of another game, GM[{}]{}; if it is among those of BTZERO_GAMES, name it with "
      "--game",
      number, setting.size.empty() ? "" : " on " + inQuotes(setting.size));
}

Game gameOf(const Setting& setting, const std::optional<Game>& usual) {
  if (const auto number = parseInteger(setting.variant)) return gameOfSgf(setting, *number, usual);
  const bool plain = setting.variant.empty() || setting.variant == "standard";
  if (!plain && setting.variant != "breakthrough") return Game(setting.variant);
  if (plain && usual && !usual->spec().shortMoves && setting.fen.empty()) return *usual;
  if (!setting.size.empty()) {
    return plain && usual && hasSize(*usual, setting.size) ? *usual
                                                           : Game("breakthrough-" + setting.size);
  }
  // "Breakthrough" alone leaves the board open.
  const bool usualFits = usual && (plain || usual->name().starts_with("breakthrough"));
  Game assumed = usualFits ? *usual : Game("breakthrough");
  if (setting.fen.empty() || (usualFits && readsFen(assumed, setting.fen))) return assumed;
  const Game shown = gameOfFen(setting.fen);
  const bool shownFits = plain || shown.name().starts_with("breakthrough");
  return shownFits && (!usualFits || shown.shape().board != assumed.shape().board) ? shown
                                                                                   : assumed;
}

std::optional<Game> customGameOf(const WrittenGame& head, const std::optional<Game>& usual) {
  GameRecord unused{.line = Line({})};
  const std::string variant = takeSetting(head, unused).variant;
  try {
    std::optional<Game> game = variant.empty() || variant == "standard" ? usual : Game(variant);
    return game && !game->spec().shortMoves ? game : std::nullopt;
  } catch (const InputError&) {
    // `setUp` reports it.
    return std::nullopt;
  }
}

Result resultIn(std::string_view header) {
  for (const Result result : {Result::WhiteWins, Result::BlackWins, Result::Draw}) {
    if (header == pgnText(result)) return result;
  }
  return Result::Unfinished;
}

/// With no moves yet, but with a fault if its headers have one.
ReadGame setUp(const Setting& setting, const std::optional<Game>& usual, GameRecord record) {
  ReadGame read{.game = usual ? *usual : Game("breakthrough"), .record = std::move(record)};
  try {
    read.game = gameOf(setting, usual);
    read.record.line =
        Line(setting.fen.empty() ? read.game.start() : parseFen(read.game, setting.fen));
  } catch (const InputError& error) {
    read.record.line = Line(read.game.start());
    read.fault = error.what();
  }
  return read;
}

/// A game must not come out empty or short because its moves were taken for a comment.
std::string faultOfComments(const ReadGame& read, const WrittenGame& written) {
  if (!written.moveInComment) return "";
  const WrittenMove& move = *written.moveInComment;
  const bool decided = written.result != Result::Unfinished || written.resigned;
  const bool wouldGoOn = !decided && legalPlies(read, {&move, 1}) == 1;
  if (!wouldGoOn && !(written.moves.empty() && read.record.line.start() == read.game.start()))
    return "";
  return fmt::format(
      "line {}: the moves from {} on stand in brackets or a comment: take them out if they were "
      "played",
      move.line, inQuotes(move.text));
}

/// "Breakthrough" alone is taken for the usual game's board, but it is also the name of 8x8.
ReadGame playedOnFittingBoard(ReadGame read, const Setting& setting, const WrittenGame& written) {
  std::optional<ReadGame> standard;
  if (setting.variant == "breakthrough" && read.game.name() != "breakthrough")
    standard = setUp(setting, std::nullopt, read.record);
  const auto play = [&](ReadGame& onBoard) {
    addOpeningNotes(onBoard, written);
    playWritten(onBoard, written, written.moves);
  };
  play(read);
  if (read.fault.empty() || !standard || !standard->fault.empty()) return read;
  play(*standard);
  return std::move(standard->fault.empty() ? *standard : read);
}

void readGame(const WrittenGame& written, const std::optional<Game>& usual,
              const VisitGame& visit) {
  GameRecord record{.line = Line({})};
  const Setting setting = takeSetting(written, record);
  ReadGame read = setUp(setting, usual, std::move(record));
  if (!read.fault.empty()) {
    visit(std::move(read));
    return;
  }
  if (written.headers.empty() && !written.numbered) {
    read = readBareLines(read, written, visit);
  } else {
    read = playedOnFittingBoard(std::move(read), setting, written);
  }

  if (read.fault.empty()) read.fault = written.fault;
  if (read.fault.empty()) read.fault = faultOfComments(read, written);
  Result& result = read.record.result;
  if (written.resigned && read.fault.empty()) {
    result = winFor(opponent(read.record.line.position().mover));
  }
  for (const Result given : {resultIn(setting.result), written.result}) {
    // In a game without draws, such a result only says that it was not played out.
    if (winnerOf(given) || (given == Result::Draw && read.game.spec().mayDraw)) result = given;
  }
  visit(std::move(read));
}

}  // namespace

void forEachGame(std::string_view text, const std::optional<Game>& usual, const VisitGame& visit) {
  long long emptyLessOthers = 0;
  const VisitGame finish = [&](ReadGame&& read) {
    const Line& line = read.record.line;
    if (read.game.isOver(line.position())) read.record.result = read.game.result(line.position());
    emptyLessOthers += line.position() == read.game.start() ? 1 : -1;
    if (emptyLessOthers > kMostEmptyGames) {
      throw InputError("over {} of its games have no move that can be read{}", kMostEmptyGames,
                       read.fault.empty() ? "" : ", such as this: " + read.fault);
    }
    visit(std::move(read));
  };
  const std::string plain = withPlainSpacing(text);
  const auto read = [&](const WrittenGame& written) { readGame(written, usual, finish); };
  if (isSgf(plain)) {
    splitSgfIntoGames(plain, read);
  } else {
    splitIntoGames(plain, [&](const WrittenGame& head) { return customGameOf(head, usual); }, read);
  }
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
