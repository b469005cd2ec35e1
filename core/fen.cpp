// The FEN functions of core/notation.h.
#include <algorithm>

#include "base/refuse.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

char blacksLetter(const PositionField& pieces) {
  return static_cast<char>(pieces.letter - 'A' + 'a');
}

/// "P, p, *".
std::string lettersOf(const Game& game) {
  std::vector<std::string> letters;
  for (const PositionField& field : game.fields()) {
    if (field.isOnBoard()) letters.emplace_back(1, field.letter);
    if (field.kind == PositionField::Kind::Pieces) letters.emplace_back(1, blacksLetter(field));
  }
  return joined(letters, ", ");
}

/// Null if the game has no such letter.
Bits128* squaresShownAs(const Game& game, char letter, Position& position) {
  for (const PositionField& field : game.fields()) {
    if (field.kind == PositionField::Kind::Obstacles && letter == field.letter) {
      return &position.sets[field.index];
    }
    if (field.kind == PositionField::Kind::Pieces &&
        (letter == field.letter || letter == blacksLetter(field))) {
      return &position.sets[field.entryOf(letter == field.letter ? 0 : 1, position.mover)];
    }
  }
  return nullptr;
}

/// Takes a letter or a number off the front of a rank, and returns the squares that it stands for.
long long takeSquares(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  const long long squares = digits == 0 ? 1 : parseInteger(text.substr(0, digits)).value_or(99);
  text.remove_prefix(std::max<std::size_t>(digits, 1));
  return std::min(squares, 99LL);
}

Side parseSide(std::string_view field) {
  const std::string lower = lowerCase(field);
  if (lower != "w" && lower != "b") {
    refuse("the side to move is ", inQuotes(field), ", not w or b");
  }
  return lower == "w" ? Side::White : Side::Black;
}

void readRank(const Game& game, std::string_view text, int rank, Position& position) {
  const BoardSize board = game.shape().board;
  long long file = 0;
  while (!text.empty() && file <= board.width) {
    const std::string_view letter = text.substr(0, 1);
    file += takeSquares(text);
    if (kDigits.find(letter) != std::string_view::npos || file > board.width) continue;
    Bits128* const squares = squaresShownAs(game, letter[0], position);
    if (squares == nullptr) {
      refuse("rank ", rank + 1, " holds ", inQuotes(letter), ", which is not ", lettersOf(game),
             " or a number");
    }
    const Square square = rank * board.width + static_cast<int>(file) - 1;
    if (!has(game.spec().cells, square)) {
      refuse(board.name(square, Side::White), " is not on the board of ", game.name());
    }
    *squares |= bit<Bits128>(board.seenBy(game.viewer(position.mover), square));
  }
  if (file != board.width) {
    refuse("rank ", rank + 1, " has too ", file < board.width ? "few" : "many",
           " squares: ", game.name(), " has ", board.width, " files");
  }
}

/// The single squares and the counters, in the order of the game's fields.
std::string fieldsText(const Game& game, const Position& position) {
  std::vector<std::string> texts;
  for (const PositionField& field : game.fields()) {
    if (field.kind == PositionField::Kind::OneSquare) {
      const Bits128 square = position.sets[field.index];
      texts.push_back(square == 0 ? "-" : game.squareName(lowest(square), position.mover));
    }
    for (int nth = 0; field.isCounter() && nth < field.entries(); ++nth) {
      texts.push_back(std::to_string(position.counters[field.entryOf(nth, position.mover)]));
    }
  }
  return joined(texts, " ");
}

/// Reads what `fieldsText` or the game itself writes, and returns how many words that took.
std::size_t readFields(const Game& game, std::span<const std::string> texts, Position& position) {
  std::vector<std::string> lower;
  std::ranges::transform(texts, std::back_inserter(lower), lowerCase);
  if (const auto taken = game.rules().readFenFields(lower, position)) return *taken;
  std::size_t taken = 0;
  const auto take = [&](const PositionField& field) -> const std::string& {
    if (taken == texts.size()) refuse("it ends before the ", field.name);
    return texts[taken++];
  };
  for (const PositionField& field : game.fields()) {
    if (field.kind == PositionField::Kind::OneSquare) {
      const std::string& text = take(field);
      const auto square = game.shape().board.named(lowerCase(text), game.viewer(position.mover));
      if (square && has(game.spec().cells, *square)) {
        position.sets[field.index] = bit<Bits128>(*square);
      } else if (text != "-") {
        refuse("the ", field.name, " must be a square or -, not ", inQuotes(text));
      }
    }
    for (int nth = 0; field.isCounter() && nth < field.entries(); ++nth) {
      const std::string& text = take(field);
      const long long value = parseInteger(text).value_or(-1);
      if (value < 0 || value > field.most) {
        refuse("the ", field.name, " must be 0 to ", field.most, ", not ", inQuotes(text));
      }
      position.counters[field.entryOf(nth, position.mover)] = static_cast<std::uint8_t>(value);
    }
  }
  return taken;
}

Position readPosition(const Game& game, std::span<const std::string> fields) {
  if (fields.size() < 2) refuse("it needs the ranks, then w or b for the side to move");
  const std::vector<std::string> ranks = split(fields[0], '/');
  const int height = game.shape().board.height;
  if (std::ssize(ranks) != height) {
    refuse("it has ", ranks.size(), " ranks, and ", game.name(), " has ", height);
  }
  Position position{.mover = parseSide(fields[1])};
  for (int rank = 0; rank < height; ++rank) {
    readRank(game, ranks[height - 1 - rank], rank, position);
  }
  auto rest = fields.subspan(2 + readFields(game, fields.subspan(2), position));
  if (const std::string why = game.rules().whyImpossible(position); !why.empty()) refuse(why);
  // Where moves are numbers, those must not pass for the counters that chess programs append.
  if (!rest.empty() && spellsMove(game, rest[0])) {
    refuse(inQuotes(rest[0]), " is left over; if it is a move, write \"moves\" before it");
  }
  while (!rest.empty() && rest[0] == "-") rest = rest.subspan(1);
  while (!rest.empty() && parseInteger(rest[0])) rest = rest.subspan(1);
  if (!rest.empty()) refuse(inQuotes(rest[0]), " is left over");
  return position;
}

std::string rankText(std::string_view letters) {
  std::string text;
  while (!letters.empty()) {
    const std::size_t empties = std::min(letters.find_first_not_of('\0'), letters.size());
    text += empties > 0 ? std::to_string(empties) : std::string(1, letters[0]);
    letters.remove_prefix(std::max<std::size_t>(empties, 1));
  }
  return text;
}

}  // namespace

std::string toFen(const Game& game, const Position& position) {
  const auto [width, height] = game.shape().board;
  const std::string letters = game.letters(position);
  std::string fen;
  for (int rank = height - 1; rank >= 0; --rank) {
    fen += rankText(letters.substr(1UL * rank * width, width)) + (rank > 0 ? "/" : " ");
  }
  fen += position.mover == Side::White ? 'w' : 'b';
  const std::string rest = game.rules().fenFields(position).value_or(fieldsText(game, position));
  return rest.empty() ? fen : fen + ' ' + rest;
}

Position parseFen(const Game& game, std::string_view fen) {
  if (lowerCase(trimmed(fen)) == "startpos") return game.start();
  try {
    return readPosition(game, words(fen));
  } catch (const std::runtime_error& error) {
    refuse("bad FEN ", inQuotes(fen), ": ", error.what());
  }
}

BoardSize boardOfFen(std::string_view fen) {
  constexpr long long kTooMany = 1000;
  long long files = 0;
  for (std::string_view rank = trimmed(fen.substr(0, fen.find('/'))); !rank.empty();)
    files += takeSquares(rank);
  const long long ranks = std::ranges::count(fen, '/') + 1;
  return {static_cast<int>(std::min(files, kTooMany)), static_cast<int>(std::min(ranks, kTooMany))};
}

}  // namespace btz
