#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "mcts/node_pool.h"
#include "mcts/options.h"

namespace btz {

/// The nodes and edges that one simulation has passed, from the root down. An edge goes by its
/// number, because another simulation may move it.
struct PathStep {
  NodeId node;
  std::uint32_t edge;
};
using Path = FixedList<PathStep, kMaxGamePlies>;

/// What a search knows, in memory that is reserved once. It holds no positions and knows no game.
///
/// Pawn moves can be played in almost any order, so all lines that reach a position share its node.
/// No game repeats a position, so there are no cycles.
class Graph {
 public:
  /// Room for `nodes` nodes that have `movesPerNode` moves on average, and for `inFlight`
  /// simulations at a time.
  Graph(const SearchOptions& options, std::size_t nodes, std::size_t movesPerNode,
        std::size_t inFlight = 1)
      : options_(options),
        pool_(nodes, movesPerNode, inFlight),
        spare_(nodes, movesPerNode, inFlight) {}

  static std::size_t bytesPerNode(std::size_t movesPerNode) {
    return 2 * NodePool::bytesPerNode(movesPerNode);
  }

  void clear();
  /// Makes the position after `action`, which has this key, the root, and keeps all that is known.
  void moveRoot(Action action, std::uint64_t key);
  /// Gets ready for a search of about `visits` visits. Freeing what the root has left behind means
  /// copying the rest, and no more than `mostCopied` nodes are, for lack of time.
  void prepare(double visits, double mostCopied);

  [[nodiscard]] bool hasRoot() const { return root_ != kNoNode; }
  /// True when one more simulation might not fit.
  [[nodiscard]] bool full() const { return pool_.full(); }

  /// Makes a `find` of this key quicker, if other work comes between.
  void prefetch(std::uint64_t key) const { pool_.prefetchBucket(key); }
  [[nodiscard]] NodeId find(std::uint64_t key) const {
    return options_.transpositions ? pool_.find(key) : kNoNode;
  }
  [[nodiscard]] Node& node(NodeId id) const { return pool_.node(id); }
  [[nodiscard]] NodeId rootId() const { return root_; }
  [[nodiscard]] Node& root() const { return node(root_); }
  [[nodiscard]] std::span<Edge> edges(const Node& parent) const { return pool_.edges(parent); }

  /// A node that nothing leads to yet. If there is no root, this is it. The estimate counts as its
  /// first visit, unless the move is forced: then it only stands in until that move is searched.
  NodeId add(std::uint64_t key, Side mover, Value estimate, std::span<const Action> actions,
             std::span<const float> priors);

  /// Gives every move an edge, after which the edges stay where they are.
  void openAllMoves(Node& parent);

  /// Other lines may have proven the root's children since the root last visited them.
  void takeUpRootProofs() const;

  /// The edge that PUCT picks, or picked lately. Null if every move is lost or awaits the net.
  Edge* select(Node& parent) {
    if (parent.repeats > 0) {
      --parent.repeats;
      Edge& chosen = edges(parent)[parent.chosenEdge];
      if (!chosen.outlook.lost()) return &chosen;
    }
    const float urgency = options_.exploration * std::sqrt(static_cast<float>(parent.visits));
    // Near a sure win or loss, moves differ by less; a fixed reduction would never try a new one.
    const float mean = parent.mean.expected();
    const float untried = mean - options_.firstPlayReduction * (1 - mean * mean);
    const bool hasUnopened = parent.edgeCount < parent.moveCount;
    Edge* best = nullptr;
    float bestScore = hasUnopened ? untried + urgency * parent.nextMove.prior()
                                  : -std::numeric_limits<float>::infinity();
    for (Edge& edge : edges(parent)) {
      if (edge.outlook.lost() || edge.child == kAwaitedNode) continue;
      // The winner is known too late to wait for its node only then.
      pool_.prefetchNode(edge.child);
      // Grouped so that the division need not wait for the square root.
      const float perVisit = 1 / static_cast<float>(edge.visits + 1);
      const float doubt = kVirtualLoss * static_cast<float>(edge.inFlight);
      const float score = (edge.visits == 0 ? untried : edge.mean.expected()) +
                          (urgency * edge.prior() - doubt) * perVisit;
      best = score > bestScore ? &edge : best;
      bestScore = std::max(score, bestScore);
    }
    if (best == nullptr) return hasUnopened ? &pool_.openNextMove(parent) : nullptr;
    parent.chosenEdge = static_cast<std::uint16_t>(best - edges(parent).data());
    parent.repeats = static_cast<std::uint16_t>(
        std::min(options_.repeatShare * static_cast<float>(best->visits), kMostRepeats));
    return best;
  }

  /// Counts a visit on the way down, which steers other simulations elsewhere until it is backed
  /// up.
  PathStep visit(NodeId id, Edge& edge) const {
    Node& parent = node(id);
    if (edge.visits++ == 0) edge.mean = parent.mean;
    ++edge.inFlight;
    ++parent.visits;
    ++parent.weight;
    parent.sum += edge.mean.expected();
    return {.node = id, .edge = static_cast<std::uint32_t>(&edge - edges(parent).data())};
  }
  /// Takes back the visits of a simulation that found nothing to do.
  void unvisit(std::span<const PathStep> path) const;

  [[nodiscard]] Edge& edgeOf(PathStep step) const { return edges(node(step.node))[step.edge]; }

  /// Brings the values up to date along a path that ends in a position of this value.
  void backUp(std::span<const PathStep> path, WhiteValue value) const;

  /// The same for a path that ends in a decided position, with all that this proves further up.
  void prove(std::span<const PathStep> path, Outlook leaf, Side leafMover) const;

 private:
  static constexpr float kMostRepeats = 1000;
  /// A visit in flight counts as this much worse than its move's mean. Without that, all that are
  /// in flight crowd into one leaf, and try its unlikely moves.
  static constexpr float kVirtualLoss = 1;

  bool copyToSpare(double mostCopied);

  SearchOptions options_;
  NodePool pool_;
  NodePool spare_;
  NodeId root_ = kNoNode;
};

}  // namespace btz
