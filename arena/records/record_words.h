// What the words of a record look like, without the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game.h"

namespace btz {

enum class GameEnding : std::uint8_t { WhiteWins, BlackWins, Draw, MoverResigns, Open };

/// Takes the first word off `text`, and the spaces and punctuation before it; empty at the end.
/// "a2 - a3", "1 - 0" and "Black resigns" are one word each.
std::string_view takeWord(std::string_view& text);

/// Whether `takeWord` passes over this character.
bool separatesWords(char letter);

/// "12." of "12.a2a3", "1..." or "7"; empty if the word has none.
std::string_view moveNumberIn(std::string_view word);

std::optional<GameEnding> endingIn(std::string_view word);

/// Such as ! or +/- by itself.
bool isGlyph(std::string_view word);

/// Whether the word judges a move or a position, as !? and +/- do.
bool isMark(std::string_view word);

/// The mark that a move ends in, or empty.
std::string_view markAtEndOf(std::string_view move);

/// The moves of a word such as 4453, f5d6c3 or a2a3a7a6; none if it is no such run. `custom` is
/// null for a built-in game.
std::vector<std::string_view> joinedMoves(const Game* custom, std::string_view word);

/// A move, or a slip for one.
bool resemblesMove(std::string_view word);

/// The first move of a text that is mostly moves; else empty.
std::string_view firstOfMoves(std::string_view text);

/// The FEN that `line` begins with, or empty.
std::string_view fenAtStartOf(std::string_view line);

/// What `line` has before its moves or its FEN, if that is a title or a label; else empty.
std::string_view titleAtStartOf(std::string_view line);

/// "Game 2", "Ann vs Ben", a date or an address, unlike a remark.
bool namesGame(std::string_view title);

}  // namespace btz
