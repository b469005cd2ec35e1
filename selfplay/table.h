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
  /// How often a finished game is taken back to a position that was still close, and played out
  /// again after a random move.
  int restarts = 0;
};

struct PlayedGame {
  std::uint64_t number;
  /// Of the game as it was first played.
  Side winner;
  int plies;
  /// Those of its restarts too.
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

  [[nodiscard]] PlayedGame finish() { return std::move(played_); }

 private:
  /// Where a line of play begins.
  struct Start {
    Position position;
    int plies = 0;
  };

  /// Stops short of a decided position.
  Start afterRandomMoves(Start start, int plies);
  void beginLine(const Start& start);
  void playMove();
  Action choose(const Policy& policy);
  void endLine(Side winner);

  Game game_;
  SelfPlayOptions options_;
  bool drawsMoves_;
  Search search_;
  Random random_{0};
  PlayedGame played_;
  bool over_ = true;
  int lines_ = 0;
  int plies_ = 0;
  /// Of the line under way; with the search's values, until its result is known.
  std::vector<Sample> samples_;
  /// Those of its positions in which neither side was far ahead.
  std::vector<Start> closePositions_;
};

}  // namespace btz
