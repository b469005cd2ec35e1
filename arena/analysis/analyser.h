#pragma once

#include "mcts/search.h"

namespace btz {

enum class Judgement : std::uint8_t { Sound, Inaccuracy, Mistake, Blunder };

/// "", "inaccuracy", ...; and "", "?!", "?", "??".
const char* nameOf(Judgement judgement);
const char* markOf(Judgement judgement);

struct ReviewedMove {
  Action action;
  Side mover;
  /// The value after the move, and what is then proven for the side that made it.
  WhiteValue value;
  Outlook outlook;
  Action best;
  /// The chance to win that it gave away against the best move.
  float loss;
  Judgement judgement;
};

struct Review {
  WhiteValue start;
  std::vector<ReviewedMove> moves;
};

struct ExaminedMove : RootMove {
  /// The net's prior for the move, among all legal moves.
  float prior;
};

/// Goes over positions and games with a net, on one thread.
class Analyser {
 public:
  /// Each position gets `nodes` visits.
  Analyser(const Game& game, std::shared_ptr<const Net> net, std::uint32_t nodes);

  /// Every legal move, best first. Those that the search left unvisited, or left open because it
  /// had found a win, get a smaller search of their own.
  std::vector<ExaminedMove> examine(const Position& position, const Deadline& deadline = {});

  /// The time up to the deadline is shared among the positions.
  Review review(const Line& line, const Deadline& deadline = {});

 private:
  struct Evaluation {
    Value value;
    Outlook outlook;
    std::vector<Action> line;
  };

  /// Evaluates the search's position, which may be finished.
  Evaluation think(std::uint32_t nodes, const Deadline& deadline);

  /// Adds the last moves of a line that the search left where the rules alone see the end.
  void playOut(Position position, std::vector<Action>& line);

  Game game_;
  std::shared_ptr<const Net> net_;
  std::unique_ptr<Evaluator> evaluator_;
  std::uint32_t nodes_;
  Search search_;
};

}  // namespace btz
