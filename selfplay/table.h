#pragma once

#include <vector>

#include "mcts/search.h"
#include "selfplay/samples.h"

namespace btz {

struct SelfPlayOptions {
  int simulations = 0;
  /// A game begins with up to this many random plies, which are not learned from.
  int openingPlies = 0;
  /// With Dirichlet noise, the first `temperaturePlies` moves are drawn by visits^(1/temperature).
  float temperature = 0;
  int temperaturePlies = 0;
  /// TD(lambda): 1 learns the game's result, 0 the search's value.
  float valueLambda = 1;
};

struct PlayedGame {
  std::uint64_t number;
  Side winner;
  int plies;
  SampleBlock samples;
};

/// Where one game of self-play after another is played. Like a `Search`, it hands out requests.
class Table {
 public:
  Table(const Game& game, const SearchOptions& search, const SelfPlayOptions& options, int slot);

  /// The game depends on the seed, the number and the net's answers, and on nothing else.
  void start(std::uint64_t seed, std::uint64_t number);

  /// Plays on until a position needs evaluating. Null when the game is over.
  EvalRequest* next();
  void absorb() { search_.absorb(); }

  [[nodiscard]] PlayedGame finish();

 private:
  Position randomOpening();
  Action choose(const Policy& policy);

  Game game_;
  SelfPlayOptions options_;
  bool drawsMoves_;
  Search search_;
  Random random_{0};
  std::uint64_t number_ = 0;
  int plies_ = 0;
  std::optional<Side> winner_;
  /// With the search's values, until the result is known.
  std::vector<Sample> samples_;
};

}  // namespace btz
