#include "core/custom/action_table.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/input_error.h"

namespace btz {
namespace {

using Way = MoveKind::Way;

/// What a move has in common with the same move from other squares. Distances count round the edge
/// of the board, which still tells a square's moves apart, and gives a queen 27 kinds, not 56.
using Kind = std::tuple<Way, int, int, char>;
using MovesByKind = std::map<Kind, std::vector<Move>>;

bool reaches(const MoveKind& kind, int files, int ranks) {
  const int shorter = std::min(std::abs(kind.files), std::abs(kind.ranks));
  const int longer = std::max(std::abs(kind.files), std::abs(kind.ranks));
  const int far = std::max(std::abs(files), std::abs(ranks));
  const int leaps = kind.way == Way::Slide && longer > 0 ? std::max(1, far / longer) : 1;
  return far == leaps * longer && std::min(std::abs(files), std::abs(ranks)) == leaps * shorter;
}

void addMoves(const GameSpec& spec, const MoveKind& kind, Square square, MovesByKind& moves) {
  const auto [width, height] = spec.board;
  if (kind.way == Way::Placing) {
    moves[{kind.way, 0, 0, kind.piece}].push_back({.to = square, .piece = kind.piece});
    return;
  }
  for (Square to = 0; to < spec.board.squares(); ++to) {
    const int files = to % width - square % width;
    const int ranks = to / width - square / width;
    if (!has(spec.cells, to) || !reaches(kind, files, ranks)) continue;
    moves[{Way::Leap, (ranks + height) % height, (files + width) % width, kind.piece}].push_back(
        {.from = square, .to = to, .piece = kind.piece});
  }
}

MovesByKind possibleMoves(const GameSpec& spec) {
  MovesByKind moves;
  for (const MoveKind& kind : spec.moves) {
    if (kind.way == Way::Passing) {
      moves[{kind.way, 0, 0, 0}].emplace_back();
      continue;
    }
    for (Square square = 0; square < spec.board.squares(); ++square) {
      if (has(spec.cells, square)) addMoves(spec, kind, square, moves);
    }
  }
  return moves;
}

}  // namespace

ActionTable::ActionTable(const GameSpec& spec) : squares_(spec.board.squares()) {
  const MovesByKind possible = possibleMoves(spec);
  const auto kinds = static_cast<int>(possible.size());
  if (kinds == 0) throw InputError("its .moves holds no move that fits on the board");
  if (kinds * squares_ > kMaxActions) {
    throw InputError("it has too many moves: {} kinds on each of {} squares are over {} actions",
                     kinds, squares_, kMaxActions);
  }
  for (const MoveKind& kind : spec.moves) {
    if (pieces_.find(kind.piece) == std::string::npos) pieces_ += kind.piece;
  }
  moves_.resize(1UL * kinds * squares_);
  actions_.resize(indexOf({}, pieces_.size()), kNone);
  for (int kind = 0; const auto& [unused, moves] : possible) {
    for (const Move move : moves) {
      const Square square = move.from != kNoSquare ? move.from : std::max(move.to, 0);
      const auto action = static_cast<Action>(square * kinds + kind);
      moves_[action] = move;
      actions_[indexOf(move, pieces_.find(move.piece))] = action;
    }
    ++kind;
  }
}

}  // namespace btz
