#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/custom/game_spec.h"

namespace btz {

/// Numbers a custom game's moves, as square * `perSquare` + kind. A piece's square is the one that
/// it leaves, or else the one that it is placed on. All squares are in the mover's view.
class ActionTable {
 public:
  static constexpr Action kNone = kMaxActions;

  /// Throws InputError if there are too many.
  explicit ActionTable(const GameSpec& spec);

  [[nodiscard]] int perSquare() const { return static_cast<int>(moves_.size()) / squares_; }

  /// Nothing, for a number that is no move on this board.
  [[nodiscard]] const std::optional<Move>& move(Action action) const { return moves_[action]; }

  /// `kNone`, for a move that the game has not declared.
  [[nodiscard]] Action find(Move move) const {
    const std::size_t piece = move.piece == 0 ? 0 : pieces_.find(move.piece);
    const bool known = piece != std::string::npos && move.from >= kNoSquare &&
                       move.from < squares_ && move.to >= kNoSquare && move.to < squares_;
    return known ? actions_[indexOf(move, piece)] : kNone;
  }

 private:
  [[nodiscard]] std::size_t indexOf(Move move, std::size_t piece) const {
    return (piece * (squares_ + 1) + (move.from + 1)) * (squares_ + 1) + (move.to + 1);
  }

  int squares_;
  /// The values that `Move::piece` can have, beginning with 0.
  std::string pieces_{'\0'};
  std::vector<std::optional<Move>> moves_;
  std::vector<Action> actions_;
};

}  // namespace btz
