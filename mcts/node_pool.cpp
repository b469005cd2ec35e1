#include "mcts/node_pool.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/floats.h"
#include "base/huge_pages.h"

namespace btz {
namespace {

constexpr std::uint32_t kMovesInLine = sizeof(Node) / sizeof(PackedMove);
// NOLINTNEXTLINE(bugprone-sizeof-expression): the last bytes of a line stay unused.
constexpr std::uint32_t kEdgesInLine = sizeof(Node) / sizeof(Edge);
constexpr std::size_t kMostChunkLines = 256;

constexpr std::uint32_t linesForMoves(std::uint32_t moves) {
  return (moves + kMovesInLine - 1) / kMovesInLine;
}

/// A node's edges move to twice the room whenever they fill theirs.
constexpr std::uint32_t linesForEdges(std::uint32_t edges) {
  return std::bit_ceil((edges + kEdgesInLine - 1) / kEdgesInLine);
}

/// A simulation may add a run of forced moves and one full node, and move a node's edges.
constexpr std::size_t kMostLinesInSimulation =
    3 * kMaxGamePlies + 2 + linesForMoves(kMaxLegalActions) + 2 * linesForEdges(kMaxLegalActions);

/// The moves must be followed by zeros up to the end of a line.
PackedMove likeliestAfter(PackedMove opened, const PackedMove* moves, std::uint32_t count) {
  Ints highs{};
  for (const PackedMove* line = moves; line < moves + count; line += kMovesInLine) {
    for (std::size_t first = 0; first < kMovesInLine; first += kIntLanes) {
      Ints bits;
      std::memcpy(&bits, line + first, sizeof bits);
      bits &= bits < opened.bits;
      highs = highs > bits ? highs : bits;
    }
  }
  return {std::max({highs[0], highs[1], highs[2], highs[3]})};
}

Edge unvisited(PackedMove move) {
  return {.move = move,
          .mean = Value(0),
          .visits = 0,
          .child = kNoNode,
          .inFlight = 0,
          .outlook = Outlook::open()};
}

}  // namespace

// NOLINTBEGIN(*-c-arrays)
NodePool::NodePool(std::size_t nodes, std::size_t movesPerNode, std::size_t inFlight)
    : limit_(std::min<std::size_t>(
          nodes * (bytesPerNode(movesPerNode) - sizeof(Bucket)) / sizeof(Line) +
              linesForEdges(kMaxLegalActions),
          INT32_MAX)),
      chunkSize_(std::min(limit_ / (16 * inFlight), kMostChunkLines)),
      mostBuckets_(nodes + 1),
      // Each thread learns that the pool is full from a chunk of its own, and may need one more.
      lines_(std::make_unique_for_overwrite<Line[]>(
          limit_ + (inFlight == 1 ? kMostLinesInSimulation
                                  : 2 * inFlight * (kMostLinesInSimulation + chunkSize_)))),
      buckets_(std::make_unique_for_overwrite<Bucket[]>(mostBuckets_)) {
  preferHugePages(lines_.get(), limit_ * sizeof(Line));
  preferHugePages(buckets_.get(), mostBuckets_ * sizeof(Bucket));
  clear(0);
}
// NOLINTEND(*-c-arrays)

std::size_t NodePool::bytesPerNode(std::size_t movesPerNode) {
  // Half a line is for the padding of the moves, and for edges that outgrow their first line.
  return sizeof(Line) * 5 / 2 + movesPerNode * sizeof(PackedMove) + sizeof(Bucket);
}

void NodePool::clear(double expectedNodes) {
  used_ = 0;
  bucketCount_ = static_cast<std::size_t>(
      std::min(expectedNodes / kNodesPerBucket + 1, static_cast<double>(mostBuckets_)));
  std::fill_n(buckets_.get(), bucketCount_, Bucket{.first = kNoNode, .marks = 0});
}

inline std::uint32_t NodePool::take(std::uint32_t lines, ThreadChunk* own) {
  if (own == nullptr) return (used_ += lines) - lines;
  if (own->next + lines > own->end) {
    const std::uint32_t size = std::max(lines, chunkSize_);
    const std::uint32_t first = std::atomic_ref(used_).fetch_add(size, std::memory_order_relaxed);
    *own = {.next = first, .end = first + size, .last = first + size >= limit_};
  }
  return (own->next += lines) - lines;
}

inline void NodePool::index(NodeId id, bool shared) {
  Node& added = node(id);
  const auto prepended = [&](Bucket bucket) {
    added.nextInBucket = bucket.first;
    return Bucket{.first = id, .marks = bucket.marks | markOf(added.key)};
  };
  const std::atomic_ref bucket(bucketOf(added.key));
  Bucket before = bucket.load(std::memory_order_relaxed);
  if (!shared) bucket.store(prepended(before), std::memory_order_relaxed);
  while (shared && !bucket.compare_exchange_weak(before, prepended(before))) {
  }
}

std::vector<NodeId> NodePool::sample(std::uint32_t nodes) const {
  std::vector<NodeId> sampled;
  for (std::size_t bucket = 0; bucket < bucketCount_ && sampled.size() < nodes; ++bucket) {
    for (NodeId id = buckets_[bucket].first; id != kNoNode; id = node(id).nextInBucket)
      sampled.push_back(id);
  }
  return sampled;
}

NodeId NodePool::add(std::uint64_t key, Side mover, Value value, std::uint32_t visits,
                     std::span<const Action> actions, std::span<const float> priors,
                     ThreadChunk* own) {
  const std::uint32_t lines = 2 + linesForMoves(actions.size());
  const NodeId id = take(lines, own);
  lines_[id + lines - 1] = {};
  auto* const packed = at<PackedMove>(id + 2);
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
  // In place: a copy of a node that was just written field by field stalls the processor.
  node(id) = {.key = key,
              .nextInBucket = kNoNode,
              .movesAt = id + 2,
              .edgesAt = id + 1,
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
  index(id, own != nullptr);
  return id;
}

NodeId NodePool::copy(const NodePool& other, const Node& original) {
  const std::uint32_t edgeLines = linesForEdges(original.edgeCount);
  const std::uint32_t moveLines = linesForMoves(original.moveCount);
  const NodeId id = take(1 + edgeLines + moveLines, nullptr);
  Node& copied = node(id) = original;
  copied.edgesAt = id + 1;
  copied.movesAt = id + 1 + edgeLines;
  std::copy_n(other.at<Line>(original.edgesAt), edgeLines, at<Line>(copied.edgesAt));
  std::copy_n(other.at<Line>(original.movesAt), moveLines, at<Line>(copied.movesAt));
  index(id, false);
  return id;
}

NodeId NodePool::nextCopy(NodeId id) const {
  const NodeId next = node(id).movesAt + linesForMoves(node(id).moveCount);
  return next < used_ ? next : kNoNode;
}

inline void NodePool::makeRoomForEdges(Node& parent, std::uint32_t edgeCount, ThreadChunk* own) {
  const std::uint32_t lines = linesForEdges(parent.edgeCount);
  if (edgeCount <= lines * kEdgesInLine) return;
  const Line* outgrown = at<Line>(parent.edgesAt);
  parent.edgesAt = take(linesForEdges(edgeCount), own);
  std::copy_n(outgrown, lines, at<Line>(parent.edgesAt));
}

Edge& NodePool::openNextMove(Node& parent, ThreadChunk* own) {
  makeRoomForEdges(parent, parent.edgeCount + 1, own);
  const PackedMove opened = parent.nextMove;
  parent.nextMove = likeliestAfter(opened, at<PackedMove>(parent.movesAt), parent.moveCount);
  return at<Edge>(parent.edgesAt)[parent.edgeCount++] = unvisited(opened);
}

void NodePool::openAllMoves(Node& parent) {
  makeRoomForEdges(parent, parent.moveCount, nullptr);
  Edge* const all = at<Edge>(parent.edgesAt);
  std::uint32_t opened = parent.edgeCount;
  // Without a branch on the move: one that has an edge already is overwritten by the next.
  for (const auto* move = at<PackedMove>(parent.movesAt); opened < parent.moveCount; ++move) {
    all[opened] = unvisited(*move);
    opened += move->bits <= parent.nextMove.bits ? 1 : 0;
  }
  parent.edgeCount = parent.moveCount;
}

}  // namespace btz
