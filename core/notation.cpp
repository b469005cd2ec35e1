#include "core/notation.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/refuse.h"
#include "base/text.h"

namespace btz {
namespace {

/// In lower case, and with only the letters and digits that name files and ranks.
std::string plainMove(std::string_view text) {
  std::string plain = lowerCase(trimmed(text));
  // Word processors make dashes of hyphens, and books write a capture with a times sign.
  for (const std::string_view sign : {"–", "—", "‑", "−", "→", "×", "\ufffd"}) {
    if (const std::size_t at = plain.find(sign); at != std::string::npos)
      plain.erase(at, sign.size());
  }
  // No board has a file x or p, so those letters can only mark a capture and a pawn.
  std::erase_if(plain, [](char letter) {
    return std::string_view("->x:*!?#+ ").find(letter) != std::string_view::npos;
  });
  if (plain.starts_with('p')) plain.erase(0, 1);
  return plain;
}

/// What stands before a plain move's last square, and that square.
std::pair<std::string_view, std::string_view> halvesOf(std::string_view plain) {
  const std::size_t middle = std::min(plain.find_last_not_of(kDigits), plain.size());
  return {plain.substr(0, middle), plain.substr(middle)};
}

std::pair<std::optional<Square>, std::optional<Square>> squaresOf(const Game& game,
                                                                  const Position& position,
                                                                  std::string_view text) {
  const std::string plain = plainMove(text);
  const auto [from, to] = halvesOf(plain);
  const Side viewer = game.viewer(position.mover);
  return {game.shape().board.named(from, viewer), game.shape().board.namedOrBeyond(to, viewer)};
}

struct ShortMove {
  /// The letter of the file that it leaves, if that is written.
  std::string file;
  Square to;
};

std::optional<ShortMove> shortMoveIn(const Game& game, Side mover, std::string_view text) {
  if (!game.spec().shortMoves) return std::nullopt;
  const std::string plain = plainMove(text);
  const auto [from, to] = halvesOf(plain);
  const auto square = game.shape().board.namedOrBeyond(to, game.viewer(mover));
  if (!square || from.size() > 1 || !isMoveText(plain)) return std::nullopt;
  return ShortMove{.file = std::string(from), .to = *square};
}

/// By the game's spelling; failing that, by the same without marks and dashes.
std::optional<Action> findSpelledMove(const Game& game, const Position& position,
                                      std::string_view text) {
  const std::string plain = plainMove(text);
  ActionList alike;
  for (const Action action : game.legalActions(position)) {
    const std::string spelled = moveText(game, position.mover, action);
    if (spelled == text) return action;
    if (!plain.empty() && plainMove(spelled) == plain) alike.push(action);
  }
  return alike.size() == 1 ? std::optional(alike[0]) : std::nullopt;
}

/// The plain form of every move that the game could have.
const std::set<std::string>& spellingsOf(const Game& game) {
  thread_local std::map<const GameRules*, std::set<std::string>> known;
  const auto [entry, isNew] = known.try_emplace(&game.rules());
  for (int action = 0; isNew && action < game.shape().actions(); ++action) {
    for (const Side side : {Side::White, Side::Black}) {
      const std::string plain = plainMove(moveText(game, side, static_cast<Action>(action)));
      if (!plain.empty()) entry->second.insert(plain);
    }
  }
  return entry->second;
}

std::string legalMovesText(const Game& game, const Position& position) {
  constexpr std::size_t kMostShown = 12;
  std::vector<std::string> moves;
  for (const Action action : game.legalActions(position)) {
    moves.push_back(moveText(game, position.mover, action));
  }
  std::ranges::sort(moves);
  const std::size_t shown = std::min(moves.size(), kMostShown);
  return concatenated(
      nameOf(position.mover), " can play ", joined(std::span(moves).first(shown), ", "),
      shown < moves.size() ? concatenated(" and ", moves.size() - shown, " more") : "");
}

}  // namespace

std::string moveText(const Game& game, Side mover, Action action) {
  const std::optional<Move> move = game.move(action);
  if (!move) return {};
  if (auto spelled = game.rules().spell(game.rules().seenBy(mover, *move)))
    return *std::move(spelled);
  if (move->to == kNoSquare) return "pass";
  std::string text = move->from == kNoSquare ? "" : game.squareName(move->from, mover);
  text += game.squareName(move->to, mover);
  return move->piece == 0 ? text : text + lowerCase({&move->piece, 1});
}

std::string lineText(const Game& game, Position position, std::span<const Action> actions) {
  std::vector<std::string> moves;
  for (const Action action : actions) {
    moves.push_back(moveText(game, position.mover, action));
    position = game.after(position, action);
  }
  return joined(moves, " ");
}

std::optional<Action> findMove(const Game& game, const Position& position, std::string_view text) {
  if (!game.spec().shortMoves) return findSpelledMove(game, position, text);
  const auto [from, to] = squaresOf(game, position, text);
  for (const Action action : game.legalActions(position)) {
    if (from != action / game.shape().actionsPerSquare) continue;
    if (const auto step = game.move(action); step && to == step->to) return action;
  }
  return std::nullopt;
}

Action parseMove(const Game& game, const Position& position, std::string_view text) {
  if (const auto action = findMove(game, position, text)) return *action;
  refuse(inQuotes(text), " is not a legal move in ", toFen(game, position), ": ",
         whyIllegal(game, position, text));
}

std::string whyIllegal(const Game& game, const Position& position, std::string_view text) {
  if (game.isOver(position)) return "the game is over";
  if (!game.spec().shortMoves) return legalMovesText(game, position);
  const BoardSize board = game.shape().board;
  const auto [from, to] = squaresOf(game, position, text);
  if (!from || !to)
    return concatenated("it names no two squares of the ", board.width, "x", board.height,
                        " board");
  const std::string_view piece = game.pieceName();
  const std::string start = game.squareName(*from, position.mover);
  Bits128 own = 0;
  for (const PositionField& field : game.fields()) {
    if (field.kind == PositionField::Kind::Pieces) own |= position.sets[field.index];
  }
  if (!has(own, *from)) {
    return concatenated(start, " holds no ", nameOf(position.mover), " ", piece);
  }
  std::vector<std::string> reached;
  for (const Action action : game.legalActions(position)) {
    if (const auto step = game.move(action); step && step->from == from) {
      reached.push_back(game.squareName(step->to, position.mover));
    }
  }
  if (reached.empty()) return concatenated("the ", piece, " on ", start, " cannot move");
  std::ranges::sort(reached);
  return concatenated("the ", piece, " on ", start, " can only go to ", joined(reached, ", "));
}

bool isMoveText(std::string_view text) {
  const auto isFileAndRank = [](std::string_view half, std::size_t fewestDigits) {
    return half.size() > fewestDigits && half.size() <= 3 && half[0] >= 'a' && half[0] <= 'k' &&
           half.find_first_not_of(kDigits, 1) == std::string_view::npos;
  };
  const std::string plain = plainMove(text);
  const auto [from, to] = halvesOf(plain);
  return isFileAndRank(to, 1) && (from.empty() || isFileAndRank(from, 0));
}

ActionList movesMeant(const Game& game, const Position& position, std::string_view text) {
  ActionList meant;
  if (const auto action = findMove(game, position, text)) {
    meant.push(*action);
    return meant;
  }
  const auto move = shortMoveIn(game, position.mover, text);
  if (!move) return meant;
  const bool squareAlone =
      move->file.empty() && text.find_first_of("xX:") == std::string_view::npos;
  ActionList straight;
  for (const Action action : game.legalActions(position)) {
    const auto step = game.move(action);
    if (!step || step->to != move->to || step->from == step->to) continue;
    const std::string from = game.squareName(step->from, position.mover);
    if (from.starts_with(move->file)) meant.push(action);
    if (squareAlone && from[0] == game.squareName(step->to, position.mover)[0])
      straight.push(action);
  }
  return straight.empty() ? meant : straight;
}

std::string whyNotOneMove(const Game& game, const Position& position, std::string_view text) {
  const auto move = shortMoveIn(game, position.mover, text);
  if (!move || game.isOver(position)) return whyIllegal(game, position, text);
  std::vector<std::string> moves;
  for (const Action action : movesMeant(game, position, text)) {
    moves.push_back(moveText(game, position.mover, action));
  }
  std::ranges::sort(moves);
  if (!moves.empty()) return "it could be " + joined(moves, " or ");
  return concatenated("no ", nameOf(position.mover), " ", game.pieceName(),
                      move->file.empty() ? "" : " on file " + move->file, " can go to ",
                      game.squareName(move->to, position.mover));
}

bool spellsMove(const Game& game, std::string_view text) {
  return !game.spec().shortMoves && spellingsOf(game).contains(plainMove(text));
}

std::string endingText(const Game& game, const Position& finished) {
  const std::optional<Side> winner = winnerOf(game.result(finished));
  if (!winner) return std::string(game.spec().draw);
  const Side loser = opponent(*winner);
  if (game.pieceCount(finished, loser) == 0) {
    return concatenated(nameOf(loser), " has no ", game.pieceName(), "s left");
  }
  return game.goalReached(finished) ? concatenated(nameOf(*winner), " ", game.spec().victory)
                                    : concatenated(nameOf(loser), " has no legal move");
}

std::string outlookText(Outlook outlook) {
  if (outlook.drawn()) return "draws";
  return concatenated(outlook.won() ? "wins in " : "loses in ", outlook.winnersMoves());
}

}  // namespace btz
