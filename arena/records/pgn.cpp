#include "arena/records/pgn.h"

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

std::string commentToken(const std::string& text) {
  std::string comment = withoutControls(text, ' ');
  // PGN has no way to escape them.
  if (comment.find('}') != std::string::npos) {
    std::ranges::replace(comment, '{', '(');
    std::ranges::replace(comment, '}', ')');
  }
  return '{' + comment + '}';
}

std::string numberToken(int number, Side mover) {
  return fmt::format("{}{}", number, mover == Side::White ? "." : "...");
}

/// The marks and the comment that follow so many plies of a game or a side line.
template <class Noted>
void addNoteTokens(const Noted& noted, std::size_t plies, Tokens& tokens) {
  if (noted.marks.contains(plies)) {
    const std::string marks = withoutControls(noted.marks.at(plies), ' ');
    if (plies == 0) {
      tokens.push_back(marks);
    } else {
      tokens.back() += (marks.find_first_of("!?") == 0 ? "" : " ") + marks;
    }
  }
  if (noted.comments.contains(plies)) tokens.push_back(commentToken(noted.comments.at(plies)));
}

/// A game or a side line, with all that is said about it. `numberWritten` is that of a move that
/// stands just before it, or 0.
template <class Noted>
void addLineTokens(const Game& game, const Noted& noted, int firstNumber, int numberWritten,
                   Tokens& tokens) {
  const std::vector<Action>& actions = noted.line.actions();
  const std::vector<int> numbers = moveNumbers(game, noted.line, firstNumber);
  const std::vector<Position> positions = positionsOf(game, noted.line);
  const auto addMove = [&](std::size_t ply, bool numbered) {
    const Side mover = positions[ply].mover;
    if (numbered) tokens.push_back(numberToken(numbers[ply], mover));
    tokens.push_back(moveText(game, mover, actions[ply]));
  };
  // A variation follows the move that it replaces. So one that goes on where its line stops begins
  // with that line's last move.
  std::vector<std::vector<const SideLine*>> variations(actions.size() + 1);
  for (const SideLine& side : noted.variations)
    variations[std::min(side.branch + 1, actions.size())].push_back(&side);

  for (std::size_t ply = 0; ply <= actions.size(); ++ply) {
    addNoteTokens(noted, ply, tokens);
    for (const SideLine* side : variations[ply]) {
      const std::size_t first = tokens.size();
      const bool goesOn = side->branch == ply && ply > 0;
      if (goesOn) addMove(ply - 1, true);
      addLineTokens(game, *side, numbers[side->branch], goesOn ? numbers[ply - 1] : 0, tokens);
      tokens[first].insert(0, 1, '(');
      tokens.back() += ')';
    }
    if (ply == actions.size()) break;
    // Not again in White's turn, where "1." would begin another game.
    const bool resumes = positions[ply].mover == Side::Black && !variations[ply].empty();
    addMove(ply, std::exchange(numberWritten, numbers[ply]) != numbers[ply] || resumes);
  }
}

}  // namespace

const char* pgnText(Result result) {
  return std::array{"*", "1-0", "0-1", "1/2-1/2"}[static_cast<int>(result)];
}

std::vector<Position> positionsOf(const Game& game, const Line& line) {
  std::vector<Position> positions{line.start()};
  for (const Action action : line.actions())
    positions.push_back(game.after(positions.back(), action));
  return positions;
}

std::vector<int> moveNumbers(const Game& game, const Line& line, int first) {
  std::vector<int> numbers{first};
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

  Tokens tokens;
  addLineTokens(game, record, 1, 0, tokens);
  tokens.push_back(result);
  for (std::size_t column = kLineWidth; const std::string& token : tokens) {
    const bool fits = column + 1 + token.size() <= kLineWidth;
    text += (fits ? ' ' : '\n') + token;
    column = (fits ? column + 1 : 0) + token.size();
  }
  return text + "\n\n";
}

}  // namespace btz
