#pragma once

#include <functional>

#include "arena/players/player.h"
#include "core/evaluator.h"

namespace btz {

struct SearchResult {
  struct Move {
    std::uint32_t visits;
    /// Nothing if it was not tried.
    std::optional<Value> value;
    /// Beginning with the move itself.
    std::vector<Action> line;
  };

  Action best;
  Value value;
  Outlook outlook;
  std::uint32_t nodes;
  /// Strongest first.
  std::vector<Move> moves;
};

/// Searches one position after another on the caller's thread. No search depends on an earlier one,
/// but a small one uses its memory again.
class Searcher {
 public:
  /// Is told the nodes so far, about ten times a second. It may throw, which ends the search.
  using Poll = std::function<void(std::uint32_t)>;

  Searcher(Game game, std::shared_ptr<const Net> net);
  ~Searcher();

  /// As a player searches, up to the limits' nodes and seconds; but a net that gains by batches
  /// gets several leaves at a time. Throws InputError if the game is over.
  SearchResult search(const Position& position, const Limits& limits, const Poll& poll);

 private:
  class Workspace;

  Game game_;
  std::shared_ptr<const Net> net_;
  std::unique_ptr<Workspace> kept_;
};

}  // namespace btz
