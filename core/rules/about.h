#pragma once

#include <cstdint>
#include <string_view>

namespace btz {

enum class Cells : std::uint8_t { Squares, Hexagons };

/// How a game is named, drawn and explained.
struct About {
  std::string_view name;
  std::string_view title;
  std::string_view credit;
  /// Paragraphs for a player, one on each line.
  std::string_view rules;
  std::string_view piece = "pawn";
  /// What the winner did, if the loser still has pieces and moves.
  std::string_view victory = "broke through to the far rank";
  /// What to call a move that does not end on another square, if there is such a move.
  std::string_view specialMove;
  /// What stands on the marked squares, if they are part of the board. FEN shows it as *.
  std::string_view obstacle;
  Cells cells = Cells::Squares;
  /// Why a game is drawn.
  std::string_view draw;
};

}  // namespace btz
