#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/rules/game_spec.h"

namespace btz {

/// Numbers a game's moves, as square * `perSquare` + kind. A piece's square is the one that it
/// leaves, or else the one that it is placed on. All squares are in the mover's view.
class ActionTable {
 public:
  static constexpr Action kNone = kMaxActions;

  /// A directed move of the spec.
  struct Direction {
    /// The squares from which it is a move.
    Bits128 origins = 0;
    int kind = 0;
  };

  /// `mirror` has each square's image. Throws InputError if there are too many moves.
  ActionTable(const GameSpec& spec, std::span<const Square> mirror);

  [[nodiscard]] int perSquare() const { return perSquare_; }

  /// Nothing, for a number that is no move on this board.
  [[nodiscard]] const std::optional<Move>& move(Action action) const { return moves_[action]; }

  /// `kNone`, for a move that the game has not declared.
  [[nodiscard]] Action find(Move move) const {
    const std::size_t piece = move.piece == 0 ? 0 : pieces_.find(move.piece);
    const bool known = piece != std::string::npos && move.from >= kNoSquare && move.from < ends_ &&
                       move.to >= kNoSquare && move.to < ends_;
    return known ? actions_[indexOf(move, piece)] : kNone;
  }

  /// One for each of the spec's `moves`; without origins for one that is not directed.
  [[nodiscard]] std::span<const Direction> directions() const { return directions_; }

  /// Numbers that are no move have images too, so that this is a permutation.
  [[nodiscard]] Action mirrored(Action action) const { return images_[action]; }

 private:
  [[nodiscard]] std::size_t indexOf(Move move, std::size_t piece) const {
    return (piece * (ends_ + 1) + (move.from + 1)) * (ends_ + 1) + (move.to + 1);
  }
  void findImages(const GameSpec& spec, std::span<const Square> mirror);

  /// The squares that a move can end on: the board's, and a rank beyond it.
  int ends_;
  int perSquare_ = 0;
  /// The values that `Move::piece` can have, beginning with 0.
  std::string pieces_{'\0'};
  std::vector<std::optional<Move>> moves_;
  std::vector<Action> actions_;
  std::vector<Direction> directions_;
  std::vector<Action> images_;
};

}  // namespace btz
