#include "mcts/graph.h"

#include <algorithm>
#include <utility>

namespace btz {

void Graph::clear() {
  pool_.clear(0);
  root_ = kNoNode;
}

void Graph::moveRoot(Action action, std::uint64_t key) {
  const std::span<const Edge> moves = hasRoot() ? edges(root()) : std::span<Edge>();
  const auto played = std::ranges::find(moves, action, &Edge::action);
  root_ = played != moves.end() && played->child != kNoNode ? played->child : find(key);
}

NodeId Graph::add(std::uint64_t key, Side mover, Value estimate, std::span<const Action> actions,
                  std::span<const float> priors) {
  const NodeId id = pool_.add(key, mover, actions, priors);
  Node& added = node(id);
  added.mean = estimate;
  if (actions.size() > 1 || !hasRoot()) {
    added.visits = added.weight = 1;
    added.sum = estimate.expected();
  }
  if (!hasRoot()) root_ = id;
  return id;
}

void Graph::openAllMoves(Node& parent) {
  while (parent.edgeCount < parent.moveCount) pool_.openNextMove(parent);
}

void Graph::takeUpRootProofs() const {
  for (std::uint32_t index = 0; index < root().edgeCount && !root().outlook.decided(); ++index) {
    const PathStep step{.node = root_, .edge = index};
    const Edge& edge = edgeOf(step);
    if (edge.outlook.decided() || edge.child == kNoNode) continue;
    const Node& child = node(edge.child);
    if (child.outlook.decided()) prove({&step, 1}, child.outlook, child.mover);
  }
}

void Graph::unvisit(std::span<const PathStep> path) const {
  for (const PathStep step : path) {
    Node& parent = node(step.node);
    --parent.visits;
    --parent.weight;
    parent.sum -= edgeOf(step).mean.expected();
    --edgeOf(step).visits;
    --edgeOf(step).inFlight;
  }
}

void Graph::backUp(std::span<const PathStep> path, WhiteValue value) const {
  for (std::size_t depth = path.size(); depth-- > 0;) {
    Node& parent = node(path[depth].node);
    Edge& taken = edgeOf(path[depth]);
    // Another simulation may have proven either since this one passed.
    const bool isOpen = !parent.outlook.decided() && parent.weight > 0;
    if (!taken.outlook.decided()) {
      --taken.inFlight;
      const double others = parent.sum - taken.visits * static_cast<double>(taken.mean.expected());
      taken.mean = forMover(value, parent.mover);
      parent.sum = others + taken.visits * static_cast<double>(taken.mean.expected());
      if (isOpen) {
        // Each level waits for the one below, so only one product and one sum depend on it.
        const float share = 1 / static_cast<float>(parent.weight);
        parent.mean = Value(static_cast<float>(others) * share +
                            static_cast<float>(taken.visits) * share * taken.mean.expected());
      }
    } else if (isOpen) {
      parent.mean = Value(static_cast<float>(parent.sum) / static_cast<float>(parent.weight));
    }
    value = forWhite(parent.mean, parent.mover);
  }
}

void Graph::prove(std::span<const PathStep> path, Outlook leaf, Side leafMover) const {
  Outlook outlook = leaf;
  Side mover = leafMover;
  for (; !path.empty(); path = path.first(path.size() - 1)) {
    Node& parent = node(path.back().node);
    Edge& taken = edgeOf(path.back());
    outlook = taken.outlook = outlook.onePlyEarlier(mover, parent.mover);
    parent.weight -= taken.visits;
    parent.sum -= taken.visits * static_cast<double>(taken.mean.expected());
    taken.mean = outlook.value();
    mover = parent.mover;
    if (outlook.lost()) {
      const auto lost = [](const Edge& sibling) { return sibling.outlook.lost(); };
      if (parent.edgeCount < parent.moveCount || !std::ranges::all_of(edges(parent), lost)) break;
      for (const Edge& sibling : edges(parent)) {
        outlook.plies = std::max(outlook.plies, sibling.outlook.plies);
      }
    }
    parent.outlook = outlook;
    parent.mean = outlook.value();
  }
  backUp(path, forWhite(outlook.value(), mover));
}

bool Graph::copyToSpare(double mostCopied) {
  spare_.copy(pool_, root());
  // The copies are their own queue: each in turn has its children copied after it.
  for (NodeId next = 0; next < spare_.size(); ++next) {
    if (spare_.size() > mostCopied) return false;
    for (Edge& edge : spare_.edges(spare_.node(next))) {
      if (edge.child == kNoNode) continue;
      const Node& child = node(edge.child);
      edge.child = options_.transpositions ? spare_.find(child.key) : kNoNode;
      if (edge.child == kNoNode) edge.child = spare_.copy(pool_, child);
    }
  }
  return true;
}

void Graph::prepare(double visits, double mostCopied) {
  // Nothing has been left behind since the last copy.
  if (root_ == 0 && pool_.indexSuits(visits)) return;
  if (hasRoot() && root().visits <= mostCopied) {
    // By other lines, a root can reach far more nodes than it has visits.
    spare_.clear(std::min<double>(pool_.size(), mostCopied) + visits);
    if (copyToSpare(mostCopied)) {
      std::swap(pool_, spare_);
      root_ = 0;
      return;
    }
  }
  if (hasRoot() && !pool_.halfFull()) return;
  pool_.clear(visits);
  root_ = kNoNode;
}

}  // namespace btz
