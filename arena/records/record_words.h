// What the words of a record look like, without the rules.
#pragma once

#include "core/game.h"

namespace btz {

/// The length of the space or punctuation mark that `text` begins with, or 0.
std::size_t separatorAt(std::string_view text);

/// Takes the first word off `text`, and the separators before it; empty at the end. "a2 - a3",
/// "1 - 0" and "Black resigns" are one word each.
std::string_view takeWord(std::string_view& text);

/// "12." of "12.a2a3", "1..." or "7"; empty if the word has none.
std::string_view moveNumberIn(std::string_view word);
inline std::string_view withoutMoveNumber(std::string_view word) {
  return word.substr(moveNumberIn(word).size());
}

/// The result, if the word ends a game. That of * and of "resign" is `Unfinished`.
std::optional<Result> endingIn(std::string_view word);
bool isResignation(std::string_view word);

/// Whether the word judges a move or a position, as !?, $2 and +/- do.
bool isMark(std::string_view word);
/// The mark that a move ends in, or empty.
std::string_view markAtEndOf(std::string_view move);

/// The word itself if it is spelled as a move of the game, or else the moves that are joined in it,
/// as in 4453, f5d6c3 or a2a3a7a6; or none.
std::vector<std::string_view> movesInWord(const Game& game, std::string_view word);

/// Whether the word is one or two squares, or a slip for them.
bool resemblesMove(std::string_view word);

/// Whether the word could be part of a title.
bool isProse(std::string_view word);

/// The first move of a text that is mostly moves; else empty.
std::string_view firstOfMoves(std::string_view text);

/// The FEN or "startpos" that `line` begins with, or empty.
std::string_view fenAtStartOf(std::string_view line);

/// True for "Game 2", "Ann vs Ben", a date or an address, and false for a remark.
bool namesGame(std::string_view title);

}  // namespace btz
