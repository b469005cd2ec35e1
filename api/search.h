#pragma once

#include "api/json.h"
#include "api/monitor.h"
#include "arena/players/player.h"
#include "core/evaluator.h"

namespace btz {

struct SearchResult {
  struct Move {
    std::uint32_t visits;
    /// Nothing if it was not tried.
    std::optional<Value> value;
    /// Beginning with the move itself.
    std::vector<std::string> line;
  };

  std::string bestMove;
  Value value;
  Outlook outlook;
  std::uint32_t nodes;
  /// Strongest first.
  std::vector<Move> moves;
};

/// As a player searches, up to the limits' nodes and seconds. Throws InputError if the game is
/// over.
SearchResult searchPosition(const Game& game, const Net& net, const Position& position,
                            const Limits& limits, Monitor& monitor);

Json toJson(const SearchResult& result);

}  // namespace btz
