#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "core/types.h"
#include "mcts/options.h"

namespace btz {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

/// A move and what is known of it, for the side that plays it.
struct Edge {
  float prior;
  Value mean;
  std::uint32_t visits;
  NodeId child;
  Action action;
  Outlook outlook;
};

struct Node {
  std::uint32_t firstEdge;
  std::uint32_t visits;
  Value mean;
  std::uint16_t edgeCount;
  /// PUCT tries a node's moves in the order of their priors, so it need only compare those tried
  /// so far and the best of the rest. These come first, and this is their number.
  std::uint16_t contenders;
  Outlook outlook;
  Side mover;
};

/// The nodes and edges that one simulation has passed, from the root down.
struct PathStep {
  Node* node;
  Edge* edge;
};
using Path = FixedList<PathStep, kMaxGamePlies>;

/// A search tree in memory that is reserved once. It holds no positions and knows no game.
class Tree {
 public:
  /// Room for `nodes` nodes that have `edgesPerNode` edges on average.
  Tree(std::size_t nodes, std::size_t edgesPerNode);

  static std::size_t bytesPerNode(std::size_t edgesPerNode);

  void clear();
  [[nodiscard]] bool empty() const { return root_ == kNoNode; }
  /// True when one more simulation might not fit.
  [[nodiscard]] bool full() const {
    return pool_.nodeCount >= nodeLimit_ || pool_.edgeCount >= edgeLimit_;
  }

  // NOLINTBEGIN(readability-make-member-function-const): what these return changes the tree.
  [[nodiscard]] Node& node(NodeId id) { return pool_.nodes[id]; }
  [[nodiscard]] const Node& node(NodeId id) const { return pool_.nodes[id]; }
  [[nodiscard]] Node& root() { return node(root_); }
  [[nodiscard]] const Node& root() const { return node(root_); }
  [[nodiscard]] std::span<Edge> edges(const Node& parent) {
    return {&pool_.edges[parent.firstEdge], parent.edgeCount};
  }
  [[nodiscard]] std::span<const Edge> edges(const Node& parent) const {
    return {&pool_.edges[parent.firstEdge], parent.edgeCount};
  }
  // NOLINTEND(readability-make-member-function-const)

  /// A node that nothing leads to yet, unless it is the first: that is the root.
  NodeId add(Side mover, std::span<const Action> actions, std::span<const float> priors);

  /// The edge that PUCT picks. `parent` must be undecided.
  Edge& select(Node& parent, const SearchOptions& options) {
    const float urgency = options.exploration * std::sqrt(static_cast<float>(parent.visits));
    const float untried = parent.mean.expected() - options.firstPlayReduction;
    Edge* const first = &pool_.edges[parent.firstEdge];
    const bool allTried = parent.contenders == 0 || first[parent.contenders - 1].visits > 0;
    if (allTried && parent.contenders < parent.edgeCount) admitContender(parent);
    Edge* best = first;
    float bestScore = -std::numeric_limits<float>::infinity();
    for (Edge& edge : std::span(first, parent.contenders)) {
      if (edge.outlook.lost()) continue;
      const float score = (edge.visits == 0 ? untried : edge.mean.expected()) +
                          urgency * edge.prior / static_cast<float>(edge.visits + 1);
      best = score > bestScore ? &edge : best;
      bestScore = std::max(score, bestScore);
    }
    return *best;
  }

  /// Counts one visit with this result along the path.
  static void backUp(const Path& path, WhiteValue result);

  /// Records that the path ends in a decided position, and all that this proves further up.
  void prove(const Path& path, Outlook leaf, Side leafMover);

  /// Makes the position after `action` the root, keeping what is known below it.
  void advance(Action action);

  /// Frees the nodes that `advance` cut off, by copying the others. That takes time, so a tree of
  /// more than `mostVisits` stays where it is, or is dropped if that would leave too little room.
  void collectGarbage(double mostVisits);

 private:
  struct Pool {
    // Arrays, since a vector would write to every page, and so claim memory that no search needs.
    std::unique_ptr<Node[]> nodes;  // NOLINT(*-avoid-c-arrays)
    std::unique_ptr<Edge[]> edges;  // NOLINT(*-avoid-c-arrays)
    std::uint32_t nodeCount = 0;
    std::uint32_t edgeCount = 0;
  };

  [[nodiscard]] Pool reservePool() const;
  void admitContender(Node& parent);
  NodeId copyToSpare(NodeId id);

  std::size_t nodeLimit_;
  std::size_t edgeLimit_;
  Pool pool_;
  Pool spare_;
  NodeId root_ = kNoNode;
};

}  // namespace btz
