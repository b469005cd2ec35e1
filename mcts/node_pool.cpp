#include "mcts/node_pool.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/floats.h"
#include "base/huge_pages.h"

namespace btz {
namespace {

/// A node's edges move to an array twice the size whenever they fill theirs, which this allows for.
constexpr std::size_t kEdgesPerNode = 4;
constexpr std::size_t kBucketsPerNode = 2;
constexpr std::size_t kMostChunkBytes = 1 << 14;

/// Moves are read a whole register at a time, which must not reach into another thread's.
std::uint32_t roomForMoves(std::size_t moves) {
  return (moves + kIntLanes - 1) / kIntLanes * kIntLanes;
}

PackedMove likeliestAfter(PackedMove opened, std::span<const PackedMove> moves) {
  const auto size = static_cast<std::int32_t>(moves.size());
  Ints highs{};
  for (std::int32_t first = 0; first < size; first += kIntLanes) {
    Ints bits;
    std::memcpy(&bits, moves.data() + first, sizeof bits);
    bits &= (bits < opened.bits) & (Ints{0, 1, 2, 3} < size - first);
    highs = highs > bits ? highs : bits;
  }
  return {std::max({highs[0], highs[1], highs[2], highs[3]})};
}

}  // namespace

template <class Item>
NodePool::Storage<Item>::Storage(std::size_t size, std::size_t slack, std::size_t inFlight)
    : limit(std::min<std::size_t>(size, INT32_MAX)),
      chunkSize(std::min(limit / (16 * inFlight), kMostChunkBytes / sizeof(Item))),
      // Each thread learns that the pool is full from a chunk of its own, and may need one more.
      items(std::make_unique_for_overwrite<Item[]>(  // NOLINT(*-c-arrays)
          limit + (inFlight == 1 ? slack : 2 * inFlight * (slack + chunkSize)))) {
  preferHugePages(items.get(), limit * sizeof(Item));
}

template <class Item>
std::uint32_t NodePool::Storage<Item>::take(std::uint32_t count, ThreadChunks::Chunk& chunk) {
  if (chunk.next + count > chunk.end) {
    const std::uint32_t size = std::max(count, chunkSize);
    const std::uint32_t first = std::atomic_ref(used).fetch_add(size, std::memory_order_relaxed);
    chunk = {.next = first, .end = first + size, .last = first + size >= limit};
    // What stays unused must read as nodes without visits.
    std::fill_n(&items[first], size, Item{});
  }
  return (chunk.next += count) - count;
}

// A simulation may add a run of forced moves and one full node, or open all moves of a root.
NodePool::NodePool(std::size_t nodes, std::size_t movesPerNode, std::size_t inFlight)
    : nodes_(nodes, kMaxGamePlies + 1, inFlight),
      moves_(nodes * movesPerNode, kMaxGamePlies * kIntLanes + kMaxLegalActions, inFlight),
      edges_(nodes * kEdgesPerNode + 2UL * kMaxLegalActions, kMaxGamePlies + 4UL * kMaxLegalActions,
             inFlight),
      buckets_(nodes * kBucketsPerNode + 1, 0, 1) {
  clear(0);
}

std::size_t NodePool::bytesPerNode(std::size_t movesPerNode) {
  return sizeof(Node) + movesPerNode * sizeof(PackedMove) + kEdgesPerNode * sizeof(Edge) +
         kBucketsPerNode * sizeof(NodeId);
}

void NodePool::clear(double expectedNodes) {
  nodes_.used = moves_.used = edges_.used = 0;
  buckets_.used = static_cast<std::uint32_t>(
      std::min(expectedNodes * kBucketsPerNode + 1, static_cast<double>(buckets_.limit)));
  std::fill_n(buckets_.items.get(), buckets_.used, kNoNode);
}

void NodePool::index(NodeId id) {
  node(id).nextInBucket = std::exchange(buckets_.items[bucketOf(node(id).key)], id);
}

void NodePool::indexAtomically(NodeId id) {
  const std::atomic_ref first(buckets_.items[bucketOf(node(id).key)]);
  NodeId next = first.load(std::memory_order_relaxed);
  for (bool inserted = false; !inserted; inserted = first.compare_exchange_weak(next, id)) {
    node(id).nextInBucket = next;
  }
}

NodeId NodePool::add(std::uint64_t key, Side mover, Value value, std::uint32_t visits,
                     std::span<const Action> actions, std::span<const float> priors,
                     ThreadChunks* own) {
  const std::uint32_t room = roomForMoves(actions.size());
  const std::uint32_t firstMove =
      own != nullptr ? moves_.take(room, own->moves) : moves_.take(room);
  PackedMove* const packed = &moves_.items[firstMove];
  std::int32_t highest = 0;
  Action actionBits = 0;
  const auto pack = [&](bool wide) {
    highest = 0;
    for (std::size_t i = 0; i < actions.size(); ++i) {
      packed[i] = PackedMove::of(actions[i], priors[i], wide);
      highest = std::max(highest, packed[i].bits);
      actionBits |= actions[i];
    }
  };
  pack(false);
  if (actionBits > PackedMove::kNarrowMask) pack(true);
  const NodeId id = own != nullptr ? nodes_.take(1, own->nodes) : nodes_.take(1);
  // In place: a copy of a node that was just written field by field stalls the processor.
  node(id) = {.key = key,
              .nextInBucket = kNoNode,
              .firstMove = firstMove,
              .firstEdge = 0,
              .nextMove = {highest},
              .visits = visits,
              .weight = visits,
              .sum = visits * static_cast<double>(value.expected()),
              .mean = value,
              .moveCount = static_cast<std::uint16_t>(actions.size()),
              .edgeCount = 0,
              .chosenEdge = 0,
              .repeats = 0,
              .outlook = Outlook::open(),
              .mover = mover,
              .locked = false,
              .canDraw = false,
              .visitsAtRecycling = 0};
  if (own != nullptr) {
    indexAtomically(id);
  } else {
    index(id);
  }
  return id;
}

NodeId NodePool::copy(const NodePool& other, const Node& original) {
  const NodeId id = nodes_.take(1);
  Node& copied = node(id) = original;
  copied.firstMove = moves_.take(roomForMoves(original.moveCount));
  copied.firstEdge = edges_.take(original.edgeCount > 0 ? std::bit_ceil(original.edgeCount) : 0);
  std::ranges::copy(other.moves(original), &moves_.items[copied.firstMove]);
  std::ranges::copy(other.edges(original), edges(copied).begin());
  index(id);
  return id;
}

Edge& NodePool::openNextMove(Node& parent, ThreadChunks* own) {
  if (parent.edgeCount == 0 || std::has_single_bit(parent.edgeCount)) {
    const std::span<const Edge> outgrown = edges(parent);
    const std::uint32_t room = std::max(1, 2 * parent.edgeCount);
    parent.firstEdge = own != nullptr ? edges_.take(room, own->edges) : edges_.take(room);
    std::ranges::copy(outgrown, edges(parent).begin());
  }
  const PackedMove opened = parent.nextMove;
  parent.nextMove = likeliestAfter(opened, moves(parent));
  ++parent.edgeCount;
  return edges(parent).back() = {.move = opened,
                                 .mean = Value(0),
                                 .visits = 0,
                                 .child = kNoNode,
                                 .inFlight = 0,
                                 .outlook = Outlook::open()};
}

}  // namespace btz
