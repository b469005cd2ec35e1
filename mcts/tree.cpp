#include "mcts/tree.h"

#include <algorithm>
#include <bit>

namespace btz {

Tree::Tree(std::size_t nodes, std::size_t edgesPerNode)
    : nodeLimit_(nodes),
      edgeLimit_(std::min<std::size_t>(nodes * edgesPerNode, INT32_MAX)),
      pool_(reservePool()),
      spare_(reservePool()) {}

std::size_t Tree::bytesPerNode(std::size_t edgesPerNode) {
  return 2 * (sizeof(Node) + edgesPerNode * sizeof(Edge));
}

Tree::Pool Tree::reservePool() const {
  // Past the limits there is room for one simulation: a run of forced moves, then a full node.
  // NOLINTBEGIN(*-avoid-c-arrays)
  return {.nodes = std::make_unique_for_overwrite<Node[]>(nodeLimit_ + kMaxGamePlies),
          .edges = std::make_unique_for_overwrite<Edge[]>(edgeLimit_ + kMaxGamePlies +
                                                          kMaxLegalActions)};
  // NOLINTEND(*-avoid-c-arrays)
}

void Tree::clear() {
  pool_.nodeCount = pool_.edgeCount = 0;
  root_ = kNoNode;
}

NodeId Tree::add(Side mover, std::span<const Action> actions, std::span<const float> priors) {
  const NodeId id = pool_.nodeCount++;
  Node& added = node(id);
  added = {.firstEdge = pool_.edgeCount,
           .visits = 0,
           .mean = Value(0),
           .edgeCount = static_cast<std::uint16_t>(actions.size()),
           .contenders = 0,
           .outlook = Outlook::open(),
           .mover = mover};
  Edge* const first = &pool_.edges[added.firstEdge];
  for (std::size_t i = 0; i < actions.size(); ++i) {
    first[i] = {.prior = priors[i],
                .mean = Value(0),
                .visits = 0,
                .child = kNoNode,
                .action = actions[i],
                .outlook = Outlook::open()};
  }
  pool_.edgeCount += added.edgeCount;
  if (empty()) root_ = id;
  return id;
}

void Tree::admitContender(Node& parent) {
  const std::span<Edge> waiting = edges(parent).subspan(parent.contenders++);
  // Positive floats order as their bits do, so one integer maximum finds the prior and its index.
  static_assert(kMaxLegalActions <= 256);
  std::uint32_t best = 0;
  for (std::uint32_t i = 0; i < waiting.size(); ++i) {
    best = std::max(best, (std::bit_cast<std::uint32_t>(waiting[i].prior) & ~0xffU) | i);
  }
  std::swap(waiting[0], waiting[best & 0xff]);
}

void Tree::backUp(const Path& path, WhiteValue result) {
  for (const auto [parent, edge] : path) {
    const Value value = forMover(result, parent->mover);
    edge->mean = edge->mean.towards(value, 1 / static_cast<float>(++edge->visits));
    parent->mean = parent->mean.towards(value, 1 / static_cast<float>(++parent->visits));
  }
}

void Tree::prove(const Path& path, Outlook leaf, Side leafMover) {
  backUp(path, forWhite(leaf.value(), leafMover));
  Outlook outlook = leaf;
  Side mover = leafMover;
  for (std::size_t depth = path.size(); depth-- > 0;) {
    const auto [parent, edge] = path[depth];
    outlook = edge->outlook = outlook.onePlyEarlier(mover, parent->mover);
    edge->mean = outlook.value();
    if (outlook.lost()) {
      for (const Edge& sibling : edges(*parent)) {
        if (!sibling.outlook.lost()) return;
        outlook.plies = std::max(outlook.plies, sibling.outlook.plies);
      }
    }
    parent->outlook = outlook;
    mover = parent->mover;
  }
}

void Tree::advance(Action action) {
  if (empty()) return;
  const std::span<const Edge> moves = edges(root());
  const auto played = std::ranges::find(moves, action, &Edge::action);
  if (played == moves.end() || played->child == kNoNode) {
    clear();
  } else {
    root_ = played->child;
  }
}

NodeId Tree::copyToSpare(NodeId id) {
  Node& copy = spare_.nodes[spare_.nodeCount] = node(id);
  std::ranges::copy(edges(copy), &spare_.edges[spare_.edgeCount]);
  copy.firstEdge = spare_.edgeCount;
  spare_.edgeCount += copy.edgeCount;
  return spare_.nodeCount++;
}

void Tree::collectGarbage(double mostVisits) {
  if (empty() || root_ == 0) return;
  if (root().visits > mostVisits) {
    if (pool_.nodeCount > nodeLimit_ / 2 || pool_.edgeCount > edgeLimit_ / 2) clear();
    return;
  }
  spare_.nodeCount = spare_.edgeCount = 0;
  root_ = copyToSpare(root_);
  // The copies are their own queue: each in turn has its children copied after it.
  for (NodeId next = 0; next < spare_.nodeCount; ++next) {
    const Node& copy = spare_.nodes[next];
    for (Edge& edge : std::span(&spare_.edges[copy.firstEdge], copy.contenders)) {
      if (edge.child != kNoNode) edge.child = copyToSpare(edge.child);
    }
  }
  std::swap(pool_, spare_);
}

}  // namespace btz
