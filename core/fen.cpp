// The FEN functions of core/notation.h.
#include <algorithm>

#include "base/input_error.h"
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
      const bool movers = (letter == field.letter) == (position.mover == Side::White);
      return &position.sets[field.index + (movers ? 0 : 1)];
    }
  }
  return nullptr;
}

template <class Attempt>
auto unlessRefused(const Attempt& attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Takes a letter or a number off the front of a rank, and returns the squares that it stands for.
long long takeSquares(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  const long long squares = digits == 0 ? 1 : parseInteger(text.substr(0, digits)).value_or(99);
  text.remove_prefix(std::max<std::size_t>(digits, 1));
  return std::min(squares, 99LL);
}

long long filesIn(std::string_view rank) {
  long long files = 0;
  for (rank = trimmed(rank); !rank.empty();) files += takeSquares(rank);
  return files;
}

Side parseSide(std::string_view field) {
  const std::string lower = lowerCase(field);
  if (lower != "w" && lower != "b") {
    throw InputError("the side to move is {}, not w or b", inQuotes(field));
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
      throw InputError("rank {} holds {}, which is not {} or a number", rank + 1, inQuotes(letter),
                       lettersOf(game));
    }
    const Square square = rank * board.width + static_cast<int>(file) - 1;
    if (!has(game.cells(), square)) {
      throw InputError("{} is not on the board of {}", board.name(square, Side::White),
                       game.name());
    }
    *squares |= bit<Bits128>(board.seenBy(game.viewer(position.mover), square));
  }
  if (file != board.width) {
    throw InputError("rank {} has too {} squares: {} has {} files", rank + 1,
                     file < board.width ? "few" : "many", game.name(), board.width);
  }
}

Position readFields(const Game& game, std::span<const std::string> fields) {
  if (fields.size() < 2) throw InputError("it needs the ranks, then w or b for the side to move");
  const std::vector<std::string> ranks = split(fields[0], '/');
  const int height = game.shape().board.height;
  if (std::ssize(ranks) != height) {
    throw InputError("it has {} ranks, and {} has {}", ranks.size(), game.name(), height);
  }
  const Side mover = parseSide(fields[1]);
  Position position = game.custom() != nullptr
                          ? Position{.mover = mover}
                          : Position::of(BasicPosition<Bits64>{.mover = mover});
  for (int rank = 0; rank < height; ++rank) {
    readRank(game, ranks[height - 1 - rank], rank, position);
  }
  auto rest = fields.subspan(2);
  position = game.visit(position, [&](const auto& rules, auto state) {
    rest = rest.subspan(rules.readFenFields(rest, state));
    return Position::of(state);
  });
  // Where moves are numbers, those must not pass for the counters that chess programs append.
  if (!rest.empty() && spellsMove(game, rest[0])) {
    throw InputError("{} is left over; if it is a move, write \"moves\" before it",
                     inQuotes(rest[0]));
  }
  while (!rest.empty() && rest[0] == "-") rest = rest.subspan(1);
  while (!rest.empty() && parseInteger(rest[0])) rest = rest.subspan(1);
  if (!rest.empty()) throw InputError("{} is left over", inQuotes(rest[0]));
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
  return fen + game.visit(position, [](const auto& rules, const auto& state) {
    return rules.fenFields(state);
  });
}

Position parseFen(const Game& game, std::string_view fen) {
  if (lowerCase(trimmed(fen)) == "startpos") return game.start();
  try {
    return readFields(game, words(fen));
  } catch (const InputError& error) {
    throw InputError("bad FEN {}: {}", inQuotes(fen), error.what());
  }
}

Game gameOfFen(std::string_view fen) {
  std::vector<Game> candidates;
  if (const std::vector<std::string> ranks = split(fen, '/'); ranks.size() > 1) {
    const std::string name = fmt::format("breakthrough-{}x{}", filesIn(ranks[0]), ranks.size());
    if (const auto board = unlessRefused([&] { return Game(name); })) candidates.push_back(*board);
  }
  std::ranges::copy(registeredGames(), std::back_inserter(candidates));

  std::optional<Game> first;
  for (const Game& game : candidates) {
    const auto position = unlessRefused([&] { return parseFen(game, fen); });
    if (position == game.start()) return Game(game.name());
    if (position && !first) first = game;
  }
  // By its name, so that a custom game is checked before it is used.
  return Game(first.value_or(candidates.front()).name());
}

}  // namespace btz
