#include "core/rules/action_table.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "base/refuse.h"

namespace btz {
namespace {

using Way = MoveKind::Way;

/// What a move has in common with the same move from other squares. Distances count round the edge
/// of the board, which still tells a square's moves apart, and gives a queen 27 kinds, not 56. A
/// directed move is a kind of its own, and has its place in the spec here.
using Kind = std::tuple<Way, int, int, char>;
using MovesByKind = std::map<Kind, std::vector<Move>>;

bool reaches(const MoveKind& kind, int files, int ranks) {
  const int shorter = std::min(std::abs(kind.files), std::abs(kind.ranks));
  const int longer = std::max(std::abs(kind.files), std::abs(kind.ranks));
  const int far = std::max(std::abs(files), std::abs(ranks));
  const int leaps = kind.way == Way::Slide && longer > 0 ? std::max(1, far / longer) : 1;
  return far == leaps * longer && std::min(std::abs(files), std::abs(ranks)) == leaps * shorter;
}

void addMoves(const GameSpec& spec, int nth, Square from, MovesByKind& moves) {
  const MoveKind& kind = spec.moves[nth];
  const auto [width, height] = spec.board;
  if (kind.way == Way::Placing) {
    moves[{kind.way, 0, 0, kind.piece}].push_back({.to = from, .piece = kind.piece});
    return;
  }
  const int squares = spec.board.squares();
  for (Square to = 0; to < squares + (kind.mayLeave ? width : 0); ++to) {
    if (to < squares && !has(spec.cells, to)) continue;
    const int files = to % width - from % width;
    const int ranks = to / width - from / width;
    const Move move{.from = from, .to = to, .piece = kind.piece};
    if (kind.way == Way::Directed) {
      if (files == kind.files && ranks == kind.ranks) moves[{kind.way, nth, 0, 0}].push_back(move);
    } else if (reaches(kind, files, ranks)) {
      moves[{Way::Leap, (ranks + height) % height, (files + width) % width, kind.piece}].push_back(
          move);
    }
  }
}

MovesByKind possibleMoves(const GameSpec& spec) {
  MovesByKind moves;
  for (int nth = 0; nth < std::ssize(spec.moves); ++nth) {
    if (spec.moves[nth].way == Way::Passing) {
      moves[{Way::Passing, 0, 0, 0}].emplace_back();
      continue;
    }
    for (Square square = 0; square < spec.board.squares(); ++square) {
      if (has(spec.cells, square)) addMoves(spec, nth, square, moves);
    }
  }
  return moves;
}

}  // namespace

ActionTable::ActionTable(const GameSpec& spec, std::span<const Square> mirror)
    : ends_(spec.board.squares() + spec.board.width), directions_(spec.moves.size()) {
  const MovesByKind possible = possibleMoves(spec);
  const int squares = spec.board.squares();
  perSquare_ = static_cast<int>(possible.size());
  if (perSquare_ == 0) refuse("its .moves holds no move that fits on the board");
  if (perSquare_ * squares > kMaxActions) {
    refuse("it has too many moves: ", perSquare_, " kinds on each of ", squares,
           " squares are over ", kMaxActions, " actions");
  }
  for (const MoveKind& kind : spec.moves) {
    if (pieces_.find(kind.piece) == std::string::npos) pieces_ += kind.piece;
  }
  moves_.resize(1UL * perSquare_ * squares);
  actions_.resize(indexOf({}, pieces_.size()), kNone);
  for (int kind = 0; const auto& [key, moves] : possible) {
    for (const Move move : moves) {
      const Square square = move.from != kNoSquare ? move.from : std::max(move.to, 0);
      const auto action = static_cast<Action>(square * perSquare_ + kind);
      if (find(move) != kNone && find(move) != action) {
        refuse("a directed move in its .moves is also of another kind there");
      }
      moves_[action] = move;
      actions_[indexOf(move, pieces_.find(move.piece))] = action;
      if (std::get<Way>(key) != Way::Directed) continue;
      Direction& direction = directions_[std::get<1>(key)];
      direction = {.origins = direction.origins | bit<Bits128>(square), .kind = kind};
    }
    ++kind;
  }
  findImages(spec, mirror);
}

void ActionTable::findImages(const GameSpec& spec, std::span<const Square> mirror) {
  const int squares = spec.board.squares();
  const auto image = [&](Square square) {
    if (square == kNoSquare) return square;
    return square < squares ? mirror[square] : spec.board.mirrored(square);
  };
  // A pass, and a kind whose image the game lacks, stay as they are.
  std::vector<std::optional<int>> imageKinds(perSquare_);
  for (int action = 0; const std::optional<Move>& move : moves_) {
    const int kind = action++ % perSquare_;
    if (!move || move->to == kNoSquare) continue;
    const Action found = find({image(move->from), image(move->to), move->piece});
    if (found != kNone) imageKinds[kind] = found % perSquare_;
  }
  images_.resize(moves_.size());
  std::iota(images_.begin(), images_.end(), 0);
  for (Action& action : images_) {
    const Square square = action / perSquare_;
    const std::optional<int> kind = imageKinds[action % perSquare_];
    if (kind && has(spec.cells, square))
      action = static_cast<Action>(mirror[square] * perSquare_ + *kind);
  }
}

}  // namespace btz
