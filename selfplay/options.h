#pragma once

#include <memory>

#include "core/opening_book.h"
#include "mcts/options.h"

namespace btz {

/// Unfinished games, at least one; or null.
using Book = std::shared_ptr<const OpeningBook>;

struct SelfPlayOptions {
  SearchOptions search;
  int simulations = 0;
  /// In a generation, or in a worker's shard.
  int gamesPerThread = 0;
  /// The games that a thread plays at once; 0 is what suits the net.
  int batchSize = 0;
  /// A game begins with up to this many random plies, which are not learned from.
  int openingPlies = 0;
  /// The first so many of those are drawn evenly, and the others from the policy. With the policy
  /// alone, a strong net would see too few kinds of position.
  int evenPlies = 0;
  /// If there is one, a game begins in one of its positions instead.
  Book book;
  /// With Dirichlet noise, the first `temperaturePlies` moves are drawn by visits^(1/temperature).
  float temperature = 0;
  int temperaturePlies = 0;
  /// TD(lambda): 1 learns the game's result, 0 the search's value.
  float valueLambda = 1;
  /// How often a finished game is taken back to a position that was still close, and played out
  /// again after a random move.
  int restarts = 0;
};

struct WorkerOptions {
  /// Of all workers together, as far as the budget is to count on them.
  int cores = 0;
  /// A worker pauses while this many of its shards wait.
  int backlog = 0;
  /// How often the best net may have changed since the one that played a shard.
  int maxAge = 0;
  double minReuse = 0;
};

}  // namespace btz
