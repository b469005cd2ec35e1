#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "base/clock.h"
#include "mcts/node_pool.h"
#include "mcts/options.h"

namespace btz {

/// An edge, by its index in its node: another simulation may move it in memory.
struct EdgeId {
  NodeId node;
  std::uint32_t index;
};

/// The edges that one simulation has followed, from the root down.
using Path = FixedList<EdgeId, kMaxGamePlies>;

/// The statistics of a search, in memory that is reserved once. It holds no positions and knows no
/// game. Transpositions share a node, and no game repeats a position, so the graph is acyclic.
///
/// Only the graph, and `SharedGraph` through it, changes nodes and edges, so that these hold:
/// - An unproven node with visits has the `mean` `sum / weight`, as of its last backup; but
///   at least 0 if it can draw.
/// - A move that is proven lost or drawn counts in neither, and gets no more visits.
/// - Every visit is backed up, proven or reverted.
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

  [[nodiscard]] bool hasRoot() const { return root_ != kNoNode; }
  /// True when one more simulation might not fit.
  [[nodiscard]] bool full() const { return pool_.full(); }

  /// Makes a `find` of this key quicker, if other work comes between.
  void prefetch(std::uint64_t key) const { pool_.prefetchBucket(key); }
  [[nodiscard]] NodeId find(std::uint64_t key) const {
    return options_.transpositions ? pool_.find(key) : kNoNode;
  }
  [[nodiscard]] NodeId rootId() const { return root_; }
  [[nodiscard]] const Node& root() const { return node(root_); }
  [[nodiscard]] const Node& node(NodeId id) const { return pool_.node(id); }
  [[nodiscard]] std::span<const Edge> edges(const Node& parent) const {
    return pool_.edges(parent);
  }

  // Between searches.

  void clear();
  /// Makes the position after `action`, which has this key, the root, and keeps its subgraph.
  void moveRoot(Action action, std::uint64_t key);
  /// Makes room for `visits` more: if need be, it frees the nodes that the root no longer reaches,
  /// by copying the others, and sizes the index anew. If that would copy over `mostCopied` nodes,
  /// it keeps the graph as it is, or clears it if it is half full.
  void compact(double visits, double mostCopied);
  /// Frees at least half of the memory, by dropping the nodes with the fewest visits. The edges to
  /// them keep their statistics. False, with nothing changed, if the deadline comes first.
  bool recycle(const Deadline& deadline);
  /// Takes in the proofs that the root's children have gained through transpositions. If the root
  /// is still unproven, it then gives every move an edge; after that they stay in place.
  void prepareRoot();
  /// Moves each of the root's priors `share` of the way to its entry in `noise`.
  void mixRootPriors(std::span<const float> noise, float share);

  // The steps of a simulation: select and visit down to a leaf, add and link it, and back up.

  /// The edge that PUCT chooses. Null if there is none to visit.
  const Edge* select(NodeId id) { return select(id, options_.firstPlayReduction); }
  const Edge* select(NodeId id, float firstPlayReduction) {
    Node& parent = pool_.node(id);
    if (parent.repeats > 0) {
      --parent.repeats;
      const Edge& chosen = edges(parent)[parent.chosenEdge];
      if (!chosen.outlook.decided()) return &chosen;
    }
    const Edge* best = bestEdge(parent, firstPlayReduction);
    if (best == nullptr) return openNextMove(parent, nullptr);
    parent.chosenEdge = static_cast<std::uint16_t>(best - edges(parent).data());
    parent.repeats = repeatsOf(*best);
    return best;
  }

  /// Counts visits of one of the node's edges. They carry one virtual loss until their backup.
  EdgeId visit(NodeId id, const Edge& selected, std::uint32_t visits = 1) {
    Node& parent = pool_.node(id);
    const EdgeId visited{id, static_cast<std::uint32_t>(&selected - edges(parent).data())};
    Edge& edge = edgeOf(visited);
    if (edge.visits == 0) edge.mean = parent.mean;
    edge.visits += visits;
    ++edge.inFlight;
    parent.visits += visits;
    parent.weight += visits;
    parent.sum += visits * static_cast<double>(edge.mean.expected());
    return visited;
  }

  /// A node that no edge leads to yet; the first is the root. `value` counts as its first visit,
  /// unless it has only one move: then it is a placeholder until that move is searched.
  NodeId add(std::uint64_t key, Side mover, Value value, std::span<const Action> actions,
             std::span<const float> priors, ThreadChunk* own = nullptr);

  /// Gives a visited edge its child.
  void link(EdgeId id, NodeId child) {
    Edge& edge = edgeOf(id);
    edge.child = child;
    if (edge.visits > 1) inherit(child, edge.visits - 1, forWhite(edge.mean, node(id.node).mover));
  }

  /// Updates the values along a path that ends in a position of this value.
  void backUp(std::span<const EdgeId> path, WhiteValue value);
  /// The same for a path that ends in a proven position, with all that this proves further up.
  void prove(std::span<const EdgeId> path, Outlook leaf, Side leafMover);
  /// Takes back the visits of a simulation that reached no leaf.
  void revertVisits(std::span<const EdgeId> path);

 private:
  friend class SharedGraph;

  static constexpr float kMostRepeats = 1000;
  /// A visit in flight counts as this much worse than its move's mean. Without that, parallel
  /// simulations all reach the same leaf, and are spent on its unlikely moves.
  static constexpr float kVirtualLoss = 1;

  /// By its PUCT score. Null if the next move without an edge is better, or none can be visited.
  [[nodiscard]] const Edge* bestEdge(const Node& parent, float firstPlayReduction) const {
    const float exploration = options_.exploration * std::sqrt(static_cast<float>(parent.visits));
    // Near a sure win or loss, moves differ by less; a fixed reduction would never try a new one.
    const float mean = parent.mean.expected();
    const float firstPlayValue = mean - firstPlayReduction * (1 - mean * mean);
    const Edge* best = nullptr;
    float bestScore = parent.edgeCount < parent.moveCount
                          ? firstPlayValue + exploration * parent.nextMove.prior()
                          : -std::numeric_limits<float>::infinity();
    for (const Edge& edge : edges(parent)) {
      if (edge.outlook.decided() || edge.child == kPendingNode) continue;
      // Every child, since fetching only the selected one would start too late.
      pool_.prefetchNode(edge.child);
      // Grouped so that the division need not wait for the square root.
      const float perVisit = 1 / static_cast<float>(edge.visits + 1);
      const float virtualLoss = kVirtualLoss * static_cast<float>(edge.inFlight);
      const float score = (edge.visits == 0 ? firstPlayValue : edge.mean.expected()) +
                          (exploration * edge.prior() - virtualLoss) * perVisit;
      best = score > bestScore ? &edge : best;
      bestScore = std::max(score, bestScore);
    }
    return best;
  }

  const Edge* openNextMove(Node& parent, ThreadChunk* own) {
    return parent.edgeCount < parent.moveCount ? &pool_.openNextMove(parent, own) : nullptr;
  }

  [[nodiscard]] std::uint16_t repeatsOf(const Edge& chosen) const {
    return static_cast<std::uint16_t>(
        std::min(options_.repeatShare * static_cast<float>(chosen.visits), kMostRepeats));
  }

  Edge& edgeOf(EdgeId edge) { return pool_.edges(node(edge.node))[edge.index]; }
  /// For a node that replaces a recycled one, whose many visits must outweigh its one evaluation.
  void inherit(NodeId id, std::uint32_t visits, WhiteValue value);
  void revert(EdgeId id, std::uint32_t visits);
  /// Copies the root and the nodes that it reaches through those that are `kept`.
  template <class Kept, class GivesUp>
  bool copyToSpare(const Kept& kept, const GivesUp& givesUp);

  SearchOptions options_;
  NodePool pool_;
  /// Where `compact` and `recycle` copy to.
  NodePool spare_;
  NodeId root_ = kNoNode;
};

}  // namespace btz
