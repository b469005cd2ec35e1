#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/bitboard.h"
#include "core/board_size.h"

namespace btz {

/// Moves that a game may ever have. A net has an output for each.
struct MoveKind {
  enum class Way : std::uint8_t { Placing, Leap, Slide, Passing, Directed };

  Way way;
  int files = 0;
  int ranks = 0;
  /// See `Move::piece`.
  char piece = 0;
  bool mayLeave = false;
};

/// A new piece, on any square.
constexpr MoveKind placing(char piece = 0) { return {MoveKind::Way::Placing, 0, 0, piece}; }
/// So many squares one way and so many across, in any direction: a knight's is leap(1, 2).
constexpr MoveKind leap(int files, int ranks, char piece = 0) {
  return {MoveKind::Way::Leap, files, ranks, piece};
}
/// Any number of such leaps in a line: a rook's is slide(0, 1).
constexpr MoveKind slide(int files, int ranks, char piece = 0) {
  return {MoveKind::Way::Slide, files, ranks, piece};
}
constexpr MoveKind passing() { return {MoveKind::Way::Passing}; }
/// Just so many files to the mover's right and ranks forward. These kinds are numbered after the
/// others, in the order of the spec.
constexpr MoveKind directed(int files, int ranks, char piece = 0) {
  return {MoveKind::Way::Directed, files, ranks, piece};
}
/// The same, but it may also end one rank beyond the far edge.
constexpr MoveKind directedOrOff(int files, int ranks) {
  return {.way = MoveKind::Way::Directed, .files = files, .ranks = ranks, .mayLeave = true};
}

enum class Cells : std::uint8_t { Squares, Hexagons };

/// What a net that has learned to play one colour knows about the other.
enum class Sides : std::uint8_t {
  /// Nothing.
  Differ,
  /// The rules stay the same if the colours are exchanged.
  Alike,
  /// They do if the board is also turned half a circle.
  Opposite,
};

/// What a game declares. Only `name`, `board`, `start` and `moves` are needed.
struct GameSpec {
  std::string_view name;
  std::string_view title;
  std::string_view credit;
  /// Paragraphs for a player, one on each line.
  std::string_view rules;
  /// What the winner did, and why a game is drawn.
  std::string_view victory = "has won by the rules";
  std::string_view draw = "the game has ended without a winner";

  BoardSize board{};
  /// The squares that are part of the board.
  Bits128 cells = ~Bits128{0};
  Cells drawnAs = Cells::Squares;
  /// As FEN.
  std::string_view start;
  std::vector<MoveKind> moves;

  /// The rules stay the same if left and right are exchanged.
  bool mirror = false;
  Sides sides = Sides::Differ;

  bool mayDraw = true;
  /// Every move is a pair of squares, which players also shorten as in chess: d3, dxe5.
  bool shortMoves = false;
  /// What the page calls a move that does not end on another square.
  std::string_view specialMove = "Act in place";
  /// The default of `selfplay.opening_plies`, in place of one that follows the board's size.
  std::optional<int> openingPlies;
  /// For a game on several boards, the name that they share.
  std::string_view series;
  /// The numbers of up to three input planes. A `sparse` net learns each move once for each set of
  /// them that can have the square that the move ends on.
  std::vector<int> moveClasses;
};

}  // namespace btz
