#include "mcts/graph.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace btz {
namespace {

constexpr std::uint32_t kRecyclingSamples = 1024;
constexpr int kSearchesInIndex = 4;

/// The edge's part of its node's `sum`.
double valueSum(const Edge& edge) {
  return edge.visits * static_cast<double>(edge.mean.expected());
}

/// For a node without a winning move: open until all its moves are proven. Then it is a draw if it
/// has one, or else a loss as slow as the slowest.
Outlook bestOfProvenMoves(const Node& parent, std::span<const Edge> edges) {
  if (parent.edgeCount < parent.moveCount) return Outlook::open();
  std::uint8_t plies = 0;
  for (const Edge& edge : edges) {
    if (!edge.outlook.decided()) return Outlook::open();
    plies = std::max(plies, edge.outlook.plies);
  }
  return {.verdict = parent.canDraw ? Verdict::Draw : Verdict::Loss, .plies = plies};
}

void setMean(Node& node, float mean) {
  if (node.canDraw) [[unlikely]]
    mean = std::max(mean, 0.0F);
  node.mean = Value(mean);
}

}  // namespace

void Graph::clear() {
  pool_.clear(0);
  root_ = kNoNode;
}

void Graph::moveRoot(Action action, std::uint64_t key) {
  const std::span<const Edge> moves = hasRoot() ? edges(root()) : std::span<const Edge>();
  const auto played = std::ranges::find(moves, action, &Edge::action);
  // The keys differ only if a custom game's move is not a function of the position.
  const bool kept =
      played != moves.end() && played->child != kNoNode && node(played->child).key == key;
  root_ = kept ? played->child : find(key);
}

NodeId Graph::add(std::uint64_t key, Side mover, Value value, std::span<const Action> actions,
                  std::span<const float> priors, ThreadChunk* own) {
  const std::uint32_t visits = actions.size() > 1 || !hasRoot() ? 1 : 0;
  const NodeId id = pool_.add(key, mover, value, visits, actions, priors, own);
  if (!hasRoot()) root_ = id;
  return id;
}

void Graph::inherit(NodeId id, std::uint32_t visits, WhiteValue value) {
  Node& heir = pool_.node(id);
  if (heir.weight >= visits || heir.outlook.decided()) return;
  heir.sum += (visits - heir.weight) * static_cast<double>(forMover(value, heir.mover).expected());
  heir.weight = visits;
  setMean(heir, static_cast<float>(heir.sum / visits));
}

void Graph::prepareRoot() {
  Node& parent = pool_.node(root_);
  for (EdgeId id{root_, 0}; id.index < parent.edgeCount && !parent.outlook.decided(); ++id.index) {
    const Edge& edge = edgeOf(id);
    if (edge.outlook.decided() || edge.child == kNoNode) continue;
    const Node& child = node(edge.child);
    if (child.outlook.decided()) prove({&id, 1}, child.outlook, child.mover);
  }
  if (parent.outlook.decided()) return;
  // Noise upsets the order of the priors, so the root cannot open its moves one by one.
  pool_.openAllMoves(parent);
}

void Graph::mixRootPriors(std::span<const float> noise, float share) {
  for (std::size_t index = 0; Edge& edge : pool_.edges(root())) {
    edge.move = PackedMove::of(edge.action(), std::lerp(edge.prior(), noise[index++], share),
                               edge.move.wide());
  }
}

void Graph::revert(EdgeId id, std::uint32_t visits) {
  Node& parent = pool_.node(id.node);
  Edge& edge = edgeOf(id);
  parent.visits -= visits;
  edge.visits -= visits;
  // A proof has taken all of its edge's visits out of the mean.
  if (edge.outlook.decided()) return;
  parent.weight -= visits;
  parent.sum -= visits * static_cast<double>(edge.mean.expected());
}

void Graph::revertVisits(std::span<const EdgeId> path) {
  for (const EdgeId id : path) {
    revert(id, 1);
    --edgeOf(id).inFlight;
  }
}

void Graph::backUp(std::span<const EdgeId> path, WhiteValue value) {
  for (std::size_t depth = path.size(); depth-- > 0;) {
    Node& parent = pool_.node(path[depth].node);
    Edge& edge = edgeOf(path[depth]);
    --edge.inFlight;
    const double others = parent.sum - valueSum(edge);
    edge.mean = forMover(value, parent.mover);
    parent.sum = others + valueSum(edge);
    // sum / weight, grouped so that only one product and one sum wait for the level below.
    const float share = 1 / static_cast<float>(parent.weight);
    setMean(parent, static_cast<float>(others) * share +
                        static_cast<float>(edge.visits) * share * edge.mean.expected());
    value = forWhite(parent.mean, parent.mover);
  }
}

void Graph::prove(std::span<const EdgeId> path, Outlook leaf, Side leafMover) {
  Outlook outlook = leaf;
  Side mover = leafMover;
  while (!path.empty()) {
    Node& parent = pool_.node(path.back().node);
    Edge& edge = edgeOf(path.back());
    path = path.first(path.size() - 1);
    parent.weight -= edge.visits;
    parent.sum -= valueSum(edge);
    edge.outlook = outlook.onePlyEarlier(mover, parent.mover);
    edge.mean = edge.outlook.value();
    parent.canDraw = parent.canDraw || edge.outlook.drawn();

    mover = parent.mover;
    outlook = edge.outlook.won() ? edge.outlook : bestOfProvenMoves(parent, edges(parent));
    if (!outlook.decided()) {
      setMean(parent, static_cast<float>(parent.sum) / static_cast<float>(parent.weight));
      backUp(path, forWhite(parent.mean, mover));
      return;
    }
    parent.outlook = outlook;
    parent.mean = outlook.value();
  }
}

template <class Kept, class GivesUp>
bool Graph::copyToSpare(const Kept& kept, const GivesUp& givesUp) {
  spare_.copy(pool_, root());
  // Breadth first, with the copies as the queue.
  for (NodeId next = 0; next != kNoNode; next = spare_.nextCopy(next)) {
    if (givesUp()) return false;
    for (Edge& edge : spare_.edges(spare_.node(next))) {
      if (edge.child == kNoNode) continue;
      const Node& child = node(std::exchange(edge.child, kNoNode));
      if (!kept(child)) continue;
      if (options_.transpositions) edge.child = spare_.find(child.key);
      if (edge.child == kNoNode) edge.child = spare_.copy(pool_, child);
    }
  }
  std::swap(pool_, spare_);
  root_ = 0;
  return true;
}

void Graph::compact(double visits, double mostCopied) {
  // The root has not moved since the last copy.
  if (root_ == 0 && pool_.indexSuits(visits)) return;
  // Copying is a sixth of a short search, so it waits until room is needed.
  if (hasRoot() && pool_.easilyHolds(pool_.size() + visits)) return;
  if (hasRoot() && std::min(root().visits, pool_.size()) <= mostCopied) {
    // Through transpositions, a root can reach far more nodes than it has visits.
    spare_.clear(std::min<double>(pool_.size(), mostCopied) + kSearchesInIndex * visits);
    const auto all = [](const Node& /*node*/) { return true; };
    if (copyToSpare(all, [&] { return spare_.size() > mostCopied; })) return;
  }
  if (hasRoot() && !pool_.halfFull()) return;
  pool_.clear(visits);
  root_ = kNoNode;
}

bool Graph::recycle(const Deadline& deadline) {
  // By all visits alone, no new node could ever outlast an old one, and the search would stop
  // deepening. By recent visits alone, it would forget every move but the latest.
  const auto recentVisits = [](const Node& of) { return of.visits - of.visitsAtRecycling; };
  const double perRecentVisit = 1.0 * root().visits / std::max(1U, recentVisits(root()));
  const auto worthOf = [&](const Node& of) {
    return of.visits + perRecentVisit * recentVisits(of);
  };

  std::vector<double> sampled;
  for (const NodeId id : pool_.sample(kRecyclingSamples)) sampled.push_back(worthOf(node(id)));
  std::ranges::sort(sampled, std::greater());

  // The nodes that stay have the most edges, so how many of them fit is found by trying.
  DeadlineWatch watch(deadline);
  for (std::size_t rank = sampled.size() / 4; rank > 0 && !watch.reached(); rank /= 2) {
    spare_.clear(pool_.size());
    const auto kept = [&](const Node& child) { return worthOf(child) > sampled[rank]; };
    if (!copyToSpare(kept, [&] { return spare_.halfFull() || watch.reached(); })) continue;
    for (NodeId id = 0; id != kNoNode; id = pool_.nextCopy(id))
      pool_.node(id).visitsAtRecycling = node(id).visits;
    return true;
  }
  return false;
}

}  // namespace btz
