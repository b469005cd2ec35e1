#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/game.h"

namespace btz {

std::string toFen(const Game& game, const Position& position);

/// Throws InputError, naming the fault. Takes "startpos" too, and ignores the "- - 0 1" that chess
/// programs append.
Position parseFen(const Game& game, std::string_view fen);

/// The size of the board that a FEN shows, going by its first rank.
BoardSize boardOfFen(std::string_view fen);

/// "a2a3", or as the game spells it; empty for an action that is no move on this board.
std::string moveText(const Game& game, Side mover, Action action);

/// The moves played from `position`, with spaces between.
std::string lineText(const Game& game, Position position, std::span<const Action> actions);

/// Reads a2a3, a2-a3, c5xd4, c1:b2, A2A3!?. Nothing unless it is a legal move.
std::optional<Action> findMove(const Game& game, const Position& position, std::string_view text);
/// The same, but it throws InputError.
Action parseMove(const Game& game, const Position& position, std::string_view text);

/// For a move that `parseMove` refuses: "a5 holds no White pawn".
std::string whyIllegal(const Game& game, const Position& position, std::string_view text);

/// Whether `text` is spelled as a move, long or short, on some board.
bool isMoveText(std::string_view text);

/// Whether `text` is a move of this game in some position. False for a game with `shortMoves`.
bool spellsMove(const Game& game, std::string_view text);

/// The legal moves that a person can mean by `text`: what `findMove` reads, or a short move as in
/// chess (d3, cd3, dxe5, Pxe5). A square alone means the straight move there, if there is one.
ActionList movesMeant(const Game& game, const Position& position, std::string_view text);

/// Why `movesMeant` gives none or several: "it could be d4e5 or f4e5".
std::string whyNotOneMove(const Game& game, const Position& position, std::string_view text);

/// "White broke through to the far rank", or why the game is drawn.
std::string endingText(const Game& game, const Position& finished);

/// "wins in 3" or "loses in 2", in moves of the winner; or "draws".
std::string outlookText(Outlook outlook);

}  // namespace btz
