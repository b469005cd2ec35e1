#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/types.h"

namespace btz {

/// The cache line of its pool that a node begins at.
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
  /// The cache lines at which its moves and its edges begin.
  std::uint32_t movesAt;
  std::uint32_t edgesAt;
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

/// The part of a shared pool that one thread allocates from, so that it rarely meets the others.
struct ThreadChunk {
  std::uint32_t next = 0;
  std::uint32_t end = 0;
  /// It reaches past the pool's limit.
  bool last = false;
};

/// The memory for nodes, and the index that finds a node by its key. A node is followed by its
/// first edges and its moves, because a long search waits mostly for pages that are far apart.
/// Several threads may `find` at once, and `add` and `openNextMove` if each has its own chunk.
class NodePool {
 public:
  NodePool(std::size_t nodes, std::size_t movesPerNode, std::size_t inFlight);

  static std::size_t bytesPerNode(std::size_t movesPerNode);

  /// Sizes the index for about `expectedNodes`: a small one stays in the processor's cache.
  void clear(double expectedNodes);

  [[nodiscard]] bool indexSuits(double expectedNodes) const {
    return bucketCount_ == mostBuckets_ || bucketCount_ * kNodesPerBucket >= expectedNodes;
  }

  [[nodiscard]] bool easilyHolds(double nodes) const {
    return 2 * nodes * kUsualLines < limit_ && indexSuits(nodes);
  }

  /// Roughly the number of nodes.
  [[nodiscard]] std::uint32_t size() const { return used_ / kUsualLines; }
  [[nodiscard]] bool full() const { return used_ >= limit_; }
  [[nodiscard]] bool halfFull() const { return used_ >= limit_ / 2; }

  // NOLINTBEGIN(*-make-member-function-const): a const pool must not give out nodes to change.
  [[nodiscard]] Node& node(NodeId id) { return *at<Node>(id); }
  [[nodiscard]] const Node& node(NodeId id) const { return *at<Node>(id); }
  [[nodiscard]] std::span<Edge> edges(const Node& parent) {
    return {at<Edge>(parent.edgesAt), parent.edgeCount};
  }
  // NOLINTEND(*-make-member-function-const)
  [[nodiscard]] std::span<const Edge> edges(const Node& parent) const {
    return {at<Edge>(parent.edgesAt), parent.edgeCount};
  }

  void prefetchNode(NodeId id) const { __builtin_prefetch(&node(id == kNoNode ? 0 : id)); }
  void prefetchBucket(std::uint64_t key) const { __builtin_prefetch(&bucketOf(key)); }

  [[nodiscard]] NodeId find(std::uint64_t key) const {
    const Bucket bucket = std::atomic_ref(bucketOf(key)).load(std::memory_order_acquire);
    if ((bucket.marks & markOf(key)) == 0) return kNoNode;
    NodeId id = bucket.first;
    while (id != kNoNode && node(id).key != key) id = node(id).nextInBucket;
    return id;
  }

  /// A fair sample of the nodes, of roughly that size.
  [[nodiscard]] std::vector<NodeId> sample(std::uint32_t nodes) const;

  NodeId add(std::uint64_t key, Side mover, Value value, std::uint32_t visits,
             std::span<const Action> actions, std::span<const float> priors, ThreadChunk* own);

  /// The copy's edges still name their children by the other pool's numbers.
  NodeId copy(const NodePool& other, const Node& original);
  /// In a pool that holds only copies, the one after this; or kNoNode.
  [[nodiscard]] NodeId nextCopy(NodeId id) const;

  /// Gives the next move an edge. The node's other edges may move.
  Edge& openNextMove(Node& parent, ThreadChunk* own = nullptr);
  /// The same for all that have none, in no particular order.
  void openAllMoves(Node& parent);

 private:
  struct alignas(Node) Line {
    std::array<std::byte, sizeof(Node)> bytes;
  };

  struct alignas(8) Bucket {
    NodeId first;
    /// Those of all its nodes, so that a search for a new position seldom reads any of them.
    std::uint32_t marks;
  };

  static constexpr std::uint32_t kUsualLines = 4;
  static constexpr double kNodesPerBucket = 2;

  template <class Item>
  [[nodiscard]] Item* at(std::uint32_t line) const {
    return reinterpret_cast<Item*>(&lines_[line]);
  }
  [[nodiscard]] Bucket& bucketOf(std::uint64_t key) const {
    return buckets_[((key >> 32) * bucketCount_) >> 32];
  }
  static std::uint32_t markOf(std::uint64_t key) { return 1U << key % 32; }

  std::uint32_t take(std::uint32_t lines, ThreadChunk* own);
  /// Lets `find` find the node.
  void index(NodeId id, bool shared);
  void makeRoomForEdges(Node& parent, std::uint32_t edgeCount, ThreadChunk* own);

  // In lines. A simulation that begins within the limit may end beyond it.
  std::uint32_t limit_;
  std::uint32_t chunkSize_;
  std::uint32_t used_ = 0;
  std::size_t mostBuckets_;
  std::size_t bucketCount_ = 0;
  // Not vectors, which would write to every page, and so claim memory that no search needs.
  std::unique_ptr<Line[]> lines_;      // NOLINT(*-c-arrays)
  std::unique_ptr<Bucket[]> buckets_;  // NOLINT(*-c-arrays)
};

}  // namespace btz
