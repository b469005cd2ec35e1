#pragma once

#include <vector>

#include "mcts/search.h"
#include "selfplay/options.h"
#include "selfplay/policy_opening.h"
#include "selfplay/samples.h"

namespace btz {

/// One game of self-play, reused for the next. Like a `Search`, it hands out requests.
class SelfPlayGame {
 public:
  SelfPlayGame(const Game& game, const SelfPlayOptions& options, int slot);

  /// The game depends on the seed, the number and the net's answers, and on nothing else.
  void start(std::uint64_t seed, std::uint64_t number);

  /// Plays on until a position needs evaluating. Null when the game is over.
  EvalRequest* next();
  void expand();

  [[nodiscard]] std::uint64_t number() const { return number_; }
  /// Once it is over.
  [[nodiscard]] GameBatch finish() { return std::move(played_); }

 private:
  /// Where a line of play begins.
  struct Start {
    Position position;
    int plies = 0;
  };

  /// Stops short of a decided position.
  Start afterRandomMoves(Start start, int plies);
  void beginLineIfOpened();
  void beginLine(const Start& start);
  void playMove();
  Action choose(const Policy& policy);
  void endLine(Result result);

  Game game_;
  SelfPlayOptions options_;
  bool samplesMoves_;
  PolicyOpening opening_;
  Search search_;
  Random random_{0};
  std::uint64_t number_ = 0;
  GameBatch played_;
  bool over_ = true;
  int lines_ = 0;
  int plies_ = 0;
  /// Of the line under way; with the search's values, until its result is known.
  std::vector<Sample> samples_;
  /// Those of its positions in which neither side was far ahead.
  std::vector<Start> closePositions_;
};

}  // namespace btz
