#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>

#include "core/types.h"

namespace btz {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;
/// The child of an edge while it waits for the net.
inline constexpr NodeId kPendingNode = UINT32_MAX - 1;

/// A move in four bytes: its prior, with the action in place of the last bits. Positive floats
/// order as their bits do, so these order by prior, and no two are equal.
struct PackedMove {
  /// Most games' actions fit in these bits, which leaves the prior 12 of its fraction.
  static constexpr std::int32_t kNarrowMask = 2047;
  static constexpr std::int32_t kWideMask = kMaxActions - 1;
  /// Set in all moves of a node that has a larger action. No prior has this bit, as none is 2.
  static constexpr std::int32_t kWide = 1 << 30;

  std::int32_t bits;

  static PackedMove of(Action action, float prior, bool wide = false) {
    const auto bits = std::bit_cast<std::int32_t>(prior);
    return {(wide ? (bits & ~kWideMask) | kWide : bits & ~kNarrowMask) | action};
  }
  [[nodiscard]] bool wide() const { return bits >= kWide; }
  [[nodiscard]] Action action() const {
    return static_cast<Action>(bits & (wide() ? kWideMask : kNarrowMask));
  }
  /// A wide move's action shows in this, by under half a percent.
  [[nodiscard]] float prior() const { return std::bit_cast<float>(bits & ~(kNarrowMask | kWide)); }
};

/// A move and what is known of it, for the side that plays it.
struct Edge {
  PackedMove move;
  /// The child's value, as of the last backup through this edge.
  Value mean;
  std::uint32_t visits;
  NodeId child;
  /// Those of the visits that are not backed up yet. It means nothing once the move is decided.
  std::uint16_t inFlight;
  Outlook outlook;

  [[nodiscard]] Action action() const { return move.action(); }
  [[nodiscard]] float prior() const { return move.prior(); }
};

/// One cache line.
struct alignas(64) Node {
  /// The position's hash.
  std::uint64_t key;
  NodeId nextInBucket;
  std::uint32_t firstMove;
  std::uint32_t firstEdge;
  /// PUCT tries moves in the order of their priors, so of those without an edge only this matters.
  PackedMove nextMove;
  std::uint32_t visits;
  /// The visits that count in `mean`: the net's evaluation, and those of moves not yet proven.
  std::uint32_t weight;
  /// Of the values of those visits, each at its edge's `mean`. A float would drift in a long
  /// search.
  double sum;
  Value mean;
  std::uint16_t moveCount;
  std::uint16_t edgeCount;
  /// The edge that PUCT last chose, and how many more visits take it without a new choice.
  std::uint16_t chosenEdge;
  std::uint16_t repeats;
  Outlook outlook;
  Side mover;
  /// While threads share the graph, this guards the node and its edges.
  bool locked;
  /// One of its moves is proven to draw.
  bool canDraw;
  /// `visits` when nodes were last recycled.
  std::uint32_t visitsAtRecycling;
};

/// The parts of a shared pool that one thread allocates from, so that it rarely meets the others.
struct ThreadChunks {
  struct Chunk {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
    /// It reaches past the pool's limit.
    bool last = false;
  };

  Chunk nodes;
  Chunk moves;
  Chunk edges;

  [[nodiscard]] bool full() const { return nodes.last || moves.last || edges.last; }
};

/// The memory for nodes, their moves and their edges, and the index that finds a node by its key.
/// Several threads may `find` at once, and `add` and `openNextMove` if each has its own chunks.
class NodePool {
 public:
  NodePool(std::size_t nodes, std::size_t movesPerNode, std::size_t inFlight);

  static std::size_t bytesPerNode(std::size_t movesPerNode);

  /// Sizes the index for about `expectedNodes`: a small one stays in the processor's cache.
  void clear(double expectedNodes);

  [[nodiscard]] bool indexSuits(double expectedNodes) const {
    return buckets_.used == buckets_.limit || buckets_.used >= expectedNodes;
  }

  [[nodiscard]] std::uint32_t size() const { return nodes_.used; }
  [[nodiscard]] bool full() const { return filled(1); }
  [[nodiscard]] bool halfFull() const { return filled(2); }

  // NOLINTBEGIN(*-make-member-function-const): a const pool must not give out nodes to change.
  [[nodiscard]] Node& node(NodeId id) { return nodes_.items[id]; }
  [[nodiscard]] const Node& node(NodeId id) const { return nodes_.items[id]; }
  [[nodiscard]] std::span<Edge> edges(const Node& parent) {
    return {&edges_.items[parent.firstEdge], parent.edgeCount};
  }
  // NOLINTEND(*-make-member-function-const)
  [[nodiscard]] std::span<const Edge> edges(const Node& parent) const {
    return {&edges_.items[parent.firstEdge], parent.edgeCount};
  }

  void prefetchNode(NodeId id) const { __builtin_prefetch(&node(id == kNoNode ? 0 : id)); }
  void prefetchBucket(std::uint64_t key) const {
    __builtin_prefetch(&buckets_.items[bucketOf(key)]);
  }

  [[nodiscard]] NodeId find(std::uint64_t key) const {
    NodeId id = std::atomic_ref(buckets_.items[bucketOf(key)]).load(std::memory_order_acquire);
    while (id != kNoNode && node(id).key != key) id = node(id).nextInBucket;
    return id;
  }

  NodeId add(std::uint64_t key, Side mover, Value value, std::uint32_t visits,
             std::span<const Action> actions, std::span<const float> priors, ThreadChunks* own);

  /// The copy's edges still name their children by the other pool's numbers.
  NodeId copy(const NodePool& other, const Node& original);

  /// Gives the next move an edge. The node's other edges may move.
  Edge& openNextMove(Node& parent, ThreadChunks* own = nullptr);

 private:
  /// Not a vector, which would write to every page, and so claim memory that no search needs.
  template <class Item>
  struct Storage {
    /// A simulation that begins within the limit may take `slack` items.
    Storage(std::size_t size, std::size_t slack, std::size_t inFlight);

    std::uint32_t take(std::uint32_t count) { return (used += count) - count; }
    std::uint32_t take(std::uint32_t count, ThreadChunks::Chunk& chunk);

    std::size_t limit;
    std::uint32_t chunkSize;
    std::unique_ptr<Item[]> items;  // NOLINT(*-c-arrays)
    std::uint32_t used = 0;
  };

  [[nodiscard]] bool filled(std::size_t divisor) const {
    return nodes_.used >= nodes_.limit / divisor || moves_.used >= moves_.limit / divisor ||
           edges_.used >= edges_.limit / divisor;
  }
  [[nodiscard]] std::size_t bucketOf(std::uint64_t key) const {
    return ((key >> 32) * buckets_.used) >> 32;
  }
  [[nodiscard]] std::span<const PackedMove> moves(const Node& parent) const {
    return {&moves_.items[parent.firstMove], parent.moveCount};
  }
  /// Lets `find` find the node.
  void index(NodeId id);
  void indexAtomically(NodeId id);

  Storage<Node> nodes_;
  Storage<PackedMove> moves_;
  Storage<Edge> edges_;
  Storage<NodeId> buckets_;
};

}  // namespace btz
