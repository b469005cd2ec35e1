#pragma once

#include <vector>

#include "core/evaluator.h"
#include "core/game.h"
#include "mcts/shared_graph.h"

namespace btz {

/// Runs simulations in a shared graph, one after the other.
///
/// A simulation takes about a microsecond, so threads that each began at the root would spend their
/// time passing its cache lines around. But a move that PUCT chooses gets its repeats too
/// (`SearchOptions::repeatShare`). A lane makes all those visits before it returns to the move's
/// node, so most simulations begin and end far below the nodes that other threads are using.
class SearchLane {
 public:
  /// The graph's root is `root`, and is to have no more than `visitLimit` visits.
  SearchLane(const Game& game, SharedGraph& graph, const Position& root, std::uint32_t visitLimit,
             const EvalRequest& blank);

  /// As `Search::next`, but also null if other lanes hold all the leaves that this one can reach.
  EvalRequest* next();
  void expand();
  /// Backs up all that it has found, and gives back the visits that it has not made.
  void returnToRoot();

 private:
  /// A node on the path from the root.
  struct Level {
    NodeId node;
    /// The edge that led here, and the visits that it was given.
    EdgeId entry;
    std::uint32_t visits;
    std::uint32_t visitsMade;
  };

  enum class Outcome : std::uint8_t { NeedsNet, BackedUp, Blocked };

  /// From the last level to a leaf.
  Outcome descend();

  /// Whether a move from the last level ends the line, for its length.
  [[nodiscard]] bool isCutOff() const { return path_.size() == kMaxGamePlies; }
  /// A move of the last level.
  std::optional<SharedGraph::Choice> choose();
  /// For a last level that has no move to choose.
  Outcome leaveIfProven();

  void enterLevel(const SharedGraph::Choice& choice, NodeId node);

  /// For a simulation that ends one move below the last level.
  void backUp(EdgeId edge, const NodeResult& leaf) { ascend(graph_.backUp(edge, leaf, 0)); }
  /// Counts a visit of the last level, and leaves those that are done with.
  void ascend(NodeResult result);
  NodeResult leaveLevel(const NodeResult& result);

  const Game& game_;
  SharedGraph& graph_;
  std::uint32_t visitLimit_;
  std::vector<Level> path_;
  /// Those of the levels, and room for one more. It never shrinks, since a new `Position` is slow
  /// to clear.
  std::vector<Position> positions_;
  EvalRequest request_;
  /// The move to the request's position, and that position's key.
  SharedGraph::Choice pending_{};
  std::uint64_t key_ = 0;
};

}  // namespace btz
