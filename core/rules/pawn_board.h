#pragma once

#include <array>
#include <optional>

#include "core/grid.h"
#include "core/position.h"
#include "core/rules/about.h"

namespace btz {

/// What the games with Breakthrough's pawn share: it steps forward, straight or diagonally, and
/// captures diagonally.
template <class Bits>
class PawnBoard {
 public:
  using Word = Bits;
  using State = BasicPosition<Bits>;

  /// Left, straight, right.
  static constexpr int kActionsPerSquare = 3;

  /// For each direction, the squares that a pawn can enter that way.
  struct Targets {
    std::array<Bits, kActionsPerSquare> byDirection;

    [[nodiscard]] constexpr Targets within(Bits squares) const {
      return {{byDirection[0] & squares, byDirection[1] & squares, byDirection[2] & squares}};
    }
    [[nodiscard]] constexpr Bits any() const {
      return byDirection[0] | byDirection[1] | byDirection[2];
    }
    [[nodiscard]] constexpr int moves() const {
      return count(byDirection[0]) + count(byDirection[1]) + count(byDirection[2]);
    }
  };

  constexpr PawnBoard(BoardSize size, int rows)
      : grid_(size), homeRank_(grid_.rank(0)), farRank_(grid_.rank(size.height - 1)), rows_(rows) {}

  [[nodiscard]] constexpr const Grid<Bits>& grid() const { return grid_; }

  [[nodiscard]] constexpr Bits cells() const { return grid_.all(); }

  [[nodiscard]] constexpr State start() const {
    const Bits pawns = bit<Bits>(rows_ * grid_.size().width) - 1;
    return {.mine = pawns, .theirs = grid_.rotated(pawns)};
  }

  [[nodiscard]] constexpr std::optional<Step> step(Action action) const {
    const Step move = stepOf(action);
    const int file = move.from % grid_.size().width + action % kActionsPerSquare - 1;
    const bool onBoard = file >= 0 && file < grid_.size().width && move.to < grid_.size().squares();
    return onBoard ? std::optional(move) : std::nullopt;
  }

  /// `step`, for an action that is known to be a move.
  [[nodiscard]] constexpr Step stepOf(Action action) const {
    const Square from = action / kActionsPerSquare;
    return {.from = from, .to = from + stride(action % kActionsPerSquare)};
  }

  [[nodiscard]] constexpr Bits mirroredSquares(Bits squares) const {
    return grid_.mirrored(squares);
  }

  [[nodiscard]] constexpr Action mirrored(Action action) const {
    const Square from = grid_.size().mirrored(action / kActionsPerSquare);
    return static_cast<Action>(from * kActionsPerSquare + 2 - action % kActionsPerSquare);
  }

  [[nodiscard]] constexpr Targets targets(const State& state, Bits pawns) const {
    return {{grid_.shift(pawns, -1, 1) & ~state.mine,
             grid_.shift(pawns, 0, 1) & ~(state.mine | state.theirs),
             grid_.shift(pawns, 1, 1) & ~state.mine}};
  }

  constexpr void list(const Targets& moves, ActionList& actions) const {
    std::size_t size = 0;
    for (int direction = 0; direction < kActionsPerSquare; ++direction) {
      const int offset = direction - stride(direction) * kActionsPerSquare;
      forEachSquare(moves.byDirection[direction], [&](Square to) {
        actions[size++] = static_cast<Action>(to * kActionsPerSquare + offset);
      });
    }
    actions.resize(size);
  }

 protected:
  [[nodiscard]] constexpr Bits homeRank() const { return homeRank_; }
  [[nodiscard]] constexpr Bits farRank() const { return farRank_; }

  /// The position after a move that ends the turn. The board is turned before the pawn is moved,
  /// so that a loop over one position's moves turns it only once.
  [[nodiscard]] constexpr State handOver(const State& state, Action action) const {
    const Step move = stepOf(action);
    const Bits from = bit<Bits>(grid_.size().rotated(move.from));
    const Bits to = bit<Bits>(grid_.size().rotated(move.to));
    return {.mine = grid_.rotated(state.theirs) & ~to,
            .theirs = grid_.rotated(state.mine) ^ from ^ to,
            .mover = opponent(state.mover)};
  }

 private:
  [[nodiscard]] constexpr int stride(int direction) const {
    return grid_.size().width + direction - 1;
  }

  Grid<Bits> grid_;
  Bits homeRank_;
  Bits farRank_;
  int rows_;
};

}  // namespace btz
