#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/game.h"

namespace btz {

std::string toFen(const Game& game, const Position& position);

/// Throws InputError, naming the fault. Ignores the "- - 0 1" that chess programs append.
Position parseFen(const Game& game, std::string_view fen);

/// "a2a3"; empty for an action that is no move on this board.
std::string moveText(const Game& game, Side mover, Action action);

/// The moves played from `position`, with spaces between.
std::string lineText(const Game& game, Position position, std::span<const Action> actions);

/// Reads a2a3, a2-a3, c5xd4, c1:b2, A2A3!?. Throws InputError unless it is a legal move.
Action parseMove(const Game& game, const Position& position, std::string_view text);

}  // namespace btz
