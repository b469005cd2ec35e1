// The first step of reading records: from text to tokens.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/game.h"

namespace btz {

struct RecordToken {
  enum class Kind : std::uint8_t {
    /// What stands between its brackets.
    Header,
    /// One that is not in a header.
    Fen,
    /// Text at the start of a line, before any moves.
    Title,
    /// In braces, or the opcodes of EPD.
    Comment,
    /// A comment in square brackets or after a semicolon, where people also write moves.
    Aside,
    /// What stands between its parentheses.
    Variation,
    /// One that stands by itself: $2, !? or +-.
    Mark,
    /// With its dots.
    MoveNumber,
    /// Any other word, whether it is a move or not.
    Move,
    Ending,
    /// The ] after a list of moves.
    ListEnd,
    /// A bracket that is never closed. The tokens go on at the next game's headers.
    Unclosed,
  };

  Kind kind;
  std::string_view text;
  int line;
};

/// `text` has plain spacing, and the tokens point into it. Other signs than marks, and comments
/// after # or %, are dropped. It takes linear time. A word that is a move of the game that `game`
/// now returns is a move, even if it looks like a number or a title; that may be null for a
/// built-in game.
void forEachToken(std::string_view text, const std::function<const Game*()>& game,
                  const std::function<void(const RecordToken&)>& visit);

/// The same for the inside of a variation, where no line is a title or a FEN.
void forEachTokenIn(const RecordToken& variation, const std::function<const Game*()>& game,
                    const std::function<void(const RecordToken&)>& visit);

}  // namespace btz
