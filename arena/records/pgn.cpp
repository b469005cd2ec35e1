#include "arena/records/pgn.h"

#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr std::size_t kLineWidth = 79;

std::string headerLine(const std::string& name, const std::string& value) {
  std::string tag = withoutControls(name, ' ');
  std::ranges::replace(tag, ' ', '_');
  std::string escaped;
  for (const char letter : withoutControls(value, ' ')) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return fmt::format("[{} \"{}\"]\n", tag, escaped);
}

using Tokens = std::vector<std::string>;

/// The moves from ply `first` on, with the record's marks and comments. `inserted` has what follows
/// those, by the number of plies before it.
Tokens moveTokens(const Game& game, const GameRecord& record, std::size_t first,
                  const std::map<std::size_t, Tokens>& inserted) {
  Tokens tokens;
  const auto addNotes = [&](std::size_t plies) {
    if (record.comments.contains(plies)) {
      std::string comment = withoutControls(record.comments.at(plies), ' ');
      // PGN has no way to escape it.
      std::ranges::replace(comment, '}', ')');
      tokens.push_back('{' + comment + '}');
    }
    if (inserted.contains(plies)) std::ranges::copy(inserted.at(plies), std::back_inserter(tokens));
  };
  addNotes(0);
  const std::vector<int> numbers = moveNumbers(game, record.line);
  Position position = record.line.start();
  for (std::size_t ply = 0; ply < record.line.actions().size(); ++ply) {
    const Action action = record.line.actions()[ply];
    const Side mover = std::exchange(position, game.after(position, action)).mover;
    if (ply < first) continue;
    if (ply == first || numbers[ply] != numbers[ply - 1] || inserted.contains(ply)) {
      tokens.push_back(fmt::format("{}{}", numbers[ply], mover == Side::White ? "." : "..."));
    }
    tokens.push_back(moveText(game, mover, action));
    if (record.marks.contains(ply + 1)) tokens.back() += record.marks.at(ply + 1);
    addNotes(ply + 1);
  }
  return tokens;
}

/// By the number of plies before them. In PGN a variation follows the move that it replaces, so one
/// that goes on where the game stops begins with the game's last move.
std::map<std::size_t, Tokens> variationTokens(const Game& game, const GameRecord& record) {
  std::map<std::size_t, Tokens> inserted;
  for (const Line& variation : record.variations) {
    if (record.line.continues(variation)) continue;
    const std::size_t place =
        std::min(sharedPlies(record.line, variation) + 1, record.line.actions().size());
    Tokens tokens = moveTokens(game, {.line = variation}, std::max<std::size_t>(place, 1) - 1, {});
    tokens.front().insert(0, 1, '(');
    tokens.back() += ')';
    std::ranges::move(tokens, std::back_inserter(inserted[place]));
  }
  return inserted;
}

}  // namespace

const char* pgnText(Result result) {
  return std::array{"*", "1-0", "0-1", "1/2-1/2"}[static_cast<int>(result)];
}

std::size_t sharedPlies(const Line& one, const Line& other) {
  return std::ranges::mismatch(one.actions(), other.actions()).in1 - one.actions().begin();
}

std::vector<int> moveNumbers(const Game& game, const Line& line) {
  std::vector<int> numbers{1};
  Position position = line.start();
  for (const Action action : line.actions()) {
    const Side mover = position.mover;
    position = game.after(position, action);
    numbers.push_back(numbers.back() +
                      (mover == Side::Black && position.mover == Side::White ? 1 : 0));
  }
  return numbers;
}

std::string toPgn(const Game& game, const GameRecord& record) {
  const std::string result = pgnText(record.result);
  std::string text;
  // The standard has the result follow the players.
  std::string resultLine = headerLine("Result", result);
  for (const auto& [name, value] : record.headers) {
    text += headerLine(name, value);
    if (name == "Black") text += std::exchange(resultLine, "");
  }
  text += resultLine + headerLine("Variant", game.name());
  if (record.line.start() != game.start()) {
    text += headerLine("SetUp", "1") + headerLine("FEN", toFen(game, record.line.start()));
  }

  Tokens tokens = moveTokens(game, record, 0, variationTokens(game, record));
  tokens.push_back(result);
  for (std::size_t column = kLineWidth; const std::string& token : tokens) {
    const bool fits = column + 1 + token.size() <= kLineWidth;
    text += (fits ? ' ' : '\n') + token;
    column = (fits ? column + 1 : 0) + token.size();
  }
  return text + "\n\n";
}

}  // namespace btz
