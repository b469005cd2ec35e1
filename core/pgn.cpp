#include "core/pgn.h"

#include <fmt/format.h>

#include "core/notation.h"

namespace btz {
namespace {

constexpr std::size_t kLineWidth = 79;

std::string headerLine(const std::string& name, const std::string& value) {
  std::string escaped;
  for (const unsigned char letter : value) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter < ' ' ? ' ' : static_cast<char>(letter);
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped);
}

/// A number goes with a turn of each side, however many moves that is.
std::vector<std::string> numberedMoves(const Game& game, const Line& line) {
  std::vector<std::string> tokens;
  Position position = line.start();
  int number = 0;
  for (std::optional<Side> lastMover; const Action action : line.actions()) {
    const bool white = position.mover == Side::White;
    if (white ? lastMover != Side::White : !lastMover) {
      tokens.push_back(fmt::format("{}{}", ++number, white ? "." : "..."));
    }
    tokens.push_back(moveText(game, position.mover, action));
    lastMover = position.mover;
    position = game.after(position, action);
  }
  return tokens;
}

}  // namespace

std::string toPgn(const Game& game, const GameRecord& record) {
  std::string result = "*";
  if (record.winner) result = *record.winner == Side::White ? "1-0" : "0-1";
  std::string text;
  for (const auto& [name, value] : record.headers) text += headerLine(name, value);
  text += headerLine("Result", result) + headerLine("Variant", game.name());
  if (record.line.start() != game.start()) {
    text += headerLine("SetUp", "1") + headerLine("FEN", toFen(game, record.line.start()));
  }

  std::vector<std::string> tokens = numberedMoves(game, record.line);
  if (std::string comment = record.closingComment; !comment.empty()) {
    // PGN has no way to escape it.
    std::ranges::replace(comment, '}', ')');
    tokens.push_back('{' + comment + '}');
  }
  tokens.push_back(result);
  for (std::size_t column = kLineWidth; const std::string& token : tokens) {
    const bool fits = column + 1 + token.size() <= kLineWidth;
    text += (fits ? ' ' : '\n') + token;
    column = (fits ? column + 1 : 0) + token.size();
  }
  return text + "\n\n";
}

}  // namespace btz
