#include "arena/records/record_moves.h"

#include <fmt/format.h>

#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

std::string asOurs(const Game& game, std::string_view move, bool flipped) {
  if (!flipped) return std::string(move);
  const int ranks = game.shape().board.height;
  std::string ours;
  while (!move.empty()) {
    const std::string_view digits = move.substr(0, move.find_first_not_of(kDigits));
    const auto rank = parseInteger(digits);
    ours += rank && *rank <= ranks ? std::to_string(ranks + 1 - *rank) : std::string(1, move[0]);
    move.remove_prefix(std::max<std::size_t>(1, digits.size()));
  }
  return ours;
}

ActionList actionsOf(const Game& game, const Position& position, const WrittenMove& move,
                     bool flipped) {
  return movesMeant(game, position, asOurs(game, move.text, flipped));
}

std::string faultAt(const ReadGame& read, const WrittenMove& move, bool ambiguous) {
  const Game& game = read.game;
  const Position& position = read.record.line.position();
  return fmt::format("line {}, move {} ({}): {} is {}: {}{}", move.line,
                     moveNumbers(game, read.record.line).back(), nameOf(position.mover),
                     inQuotes(move.text), ambiguous ? "ambiguous" : "not legal",
                     whyNotOneMove(game, position, asOurs(game, move.text, read.flipped)),
                     read.flipped ? " (with the ranks flipped)" : "");
}

}  // namespace

bool isFlipped(const ReadGame& read, WrittenMoves moves) {
  const Line& line = read.record.line;
  if (read.game.custom() != nullptr) return false;
  if (moves.empty() || !line.actions().empty() || line.start() != read.game.start())
    return read.flipped;
  return actionsOf(read.game, line.start(), moves[0], false).empty() &&
         !actionsOf(read.game, line.start(), moves[0], true).empty();
}

std::size_t legalPlies(const ReadGame& read, WrittenMoves moves) {
  if (!read.fault.empty()) return 0;
  const bool flipped = isFlipped(read, moves);
  Position position = read.record.line.position();
  std::size_t plies = 0;
  for (; plies < moves.size(); ++plies) {
    const ActionList actions = actionsOf(read.game, position, moves[plies], flipped);
    if (actions.size() != 1) break;
    position = read.game.after(position, actions[0]);
  }
  return plies;
}

void playWritten(ReadGame& read, const WrittenGame& written, WrittenMoves moves) {
  if (!read.fault.empty()) return;
  if (!written.blackBegins) read.flipped = isFlipped(read, moves);
  Line& line = read.record.line;
  for (const WrittenMove& move : moves) {
    if (move.isRemark && read.game.isOver(line.position())) continue;
    const ActionList actions = actionsOf(read.game, line.position(), move, read.flipped);
    if (actions.size() != 1) {
      read.fault = faultAt(read, move, !actions.empty());
      return;
    }
    line.play(read.game, actions[0]);
    const auto comment = written.comments.find(&move - written.moves.data() + 1);
    if (comment != written.comments.end())
      read.record.comments[line.actions().size()] = comment->second;
  }
}

}  // namespace btz
