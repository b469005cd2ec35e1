#pragma once

#include <array>

#include "core/grid.h"

namespace btz {

/// What players of Breakthrough are taught, as numbers. A pawn is worth about 100.
template <class Bits>
class PawnHeuristics {
 public:
  explicit constexpr PawnHeuristics(const Grid<Bits>& grid) : grid_(grid) {
    const auto [width, height] = grid_.size();
    home_ = grid_.rank(0);
    secondRank_ = grid_.rank(1);
    guards_ = home_ & (grid_.file(1) | grid_.file(width - 2));
    edges_ = grid_.file(0) | grid_.file(width - 1);
    for (int steps = 1; steps <= kZones && steps < height - 1; ++steps) {
      zones_[steps - 1] = grid_.rank(height - 1 - steps);
    }
  }

  [[nodiscard]] int evaluate(Bits mine, Bits theirs) const {
    return kTempo + standing(mine, theirs) - standing(grid_.rotated(theirs), grid_.rotated(mine));
  }

  [[nodiscard]] int urgency(Bits theirs, Square to) const {
    // The nearer an enemy is to home, the more it needs taking.
    return (theirs & bit<Bits>(to)) != 0 ? grid_.size().squares() - to : 0;
  }

 private:
  static constexpr int kZones = 3;

  // The terms are the players'; their sizes were fitted to the outcomes of self-play on 8x8.
  static constexpr int kTempo = 6;
  static constexpr int kPawn = 40;
  /// A wall is worth more than its pawns: each square that one attacks counts.
  static constexpr int kAttack = 30;
  /// A pawn on the edge attacks one square only, but can be attacked from only one.
  static constexpr int kEdgePawn = 20;
  static constexpr int kSideBySide = 4;
  static constexpr int kBehindAnother = 4;
  /// Pawns that are still to be developed.
  static constexpr int kBackPawn = -24;
  static constexpr int kGuard = 30;
  /// A square of the second rank that the home row no longer guards.
  static constexpr int kOpenSquare = -8;
  /// For a pawn that wins the trade on its square, by its steps from the goal.
  static constexpr std::array<int, kZones> kSafeAdvance{80, 60, 30};

  /// The worth of `pawns`, which move up the board.
  [[nodiscard]] int standing(Bits pawns, Bits enemies) const {
    const Bits left = grid_.shift(pawns, -1, 1);
    const Bits right = grid_.shift(pawns, 1, 1);
    const Bits enemyLeft = grid_.shift(enemies, -1, -1);
    const Bits enemyRight = grid_.shift(enemies, 1, -1);
    const Bits covered = left | right;
    // Count the trades: more attackers than defenders win the square.
    const Bits outnumbered =
        ((enemyLeft | enemyRight) & ~covered) | (enemyLeft & enemyRight & ~(left & right));

    int score = kPawn * count(pawns) + kAttack * (count(left) + count(right)) +
                kEdgePawn * count(pawns & edges_) +
                kSideBySide * count(pawns & grid_.shift(pawns, 1, 0)) +
                kBehindAnother * count(pawns & grid_.shift(pawns, 0, 1)) +
                kBackPawn * count(pawns & (secondRank_ | (home_ & edges_))) +
                kGuard * count(pawns & guards_) + kOpenSquare * count(secondRank_ & ~covered);
    for (int zone = 0; zone < kZones; ++zone) {
      score += kSafeAdvance[zone] * count(pawns & ~outnumbered & zones_[zone]);
    }
    return score;
  }

  Grid<Bits> grid_;
  Bits home_ = 0;
  Bits secondRank_ = 0;
  /// The b and g pawns of the home row, each the only guard of a square on the edge.
  Bits guards_ = 0;
  Bits edges_ = 0;
  std::array<Bits, kZones> zones_{};
};

}  // namespace btz
