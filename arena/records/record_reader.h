#pragma once

#include <functional>
#include <limits>

#include "arena/records/pgn.h"

namespace btz {

inline constexpr std::uintmax_t kMaxRecordBytes = 256 << 20;

struct ReadGame {
  Game game;
  /// Up to the fault, if there is one.
  GameRecord record;
  /// Where and why the rest could not be read: "line 3, move 12 (White): ...".
  std::string fault;
  /// It was written as OpenSpiel does, with the first player at the top.
  bool flipped = false;
  /// What the user should know about how it was read, though that is no fault.
  std::vector<std::string> caveats;
};

using VisitGame = std::function<void(ReadGame&&)>;

/// Reads PGN, SGF or plain moves. A game is of `usual` unless its headers say otherwise; without
/// that, it is Breakthrough. Throws InputError for a text of thousands of games that have no move.
void forEachGame(std::string_view text, const std::optional<Game>& usual, const VisitGame& visit);

/// The same, but it also throws InputError as soon as there are more than `most`.
std::vector<ReadGame> readGames(std::string_view text, const std::optional<Game>& usual,
                                std::size_t most = std::numeric_limits<std::size_t>::max());

}  // namespace btz
