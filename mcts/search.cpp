#include "mcts/search.h"

#include <algorithm>
#include <cmath>

#include "base/refuse.h"
#include "mcts/move_ranking.h"

namespace btz {
namespace {

/// A search's rough speed. Nodes are copied ten times as fast.
constexpr double kNodesPerSecond = 1e6;
constexpr int kPliesSampled = 100;

/// Middle games have more moves than the start has, and in some games many more.
std::size_t movesPerNode(const Game& game) {
  ActionList legal = game.legalActions(game.start());
  std::size_t most = legal.size();
  Random random(0);
  Position position = game.start();
  for (int ply = 0; !legal.empty() && ply < kPliesSampled; ++ply) {
    position = game.after(position, legal[random.below(legal.size())]);
    legal = game.legalActions(position);
    most = std::max(most, legal.size() * 2 / 3);
  }
  return most * 3 / 2 + 4;
}

}  // namespace

Action drawMove(Policy policy, float temperature, Random& random) {
  // The highest logit after Gumbel noise is a draw from the softmax, and nothing can overflow.
  for (ActionShare& move : policy)
    move.share = std::log(move.share) + temperature * random.gumbel();
  return std::ranges::max(policy, {}, &ActionShare::share).action;
}

Search::Search(const Game& game, const SearchOptions& options, std::size_t capacity, int slot,
               int inFlight)
    : game_(game.withLookAhead(options.lookAhead)),
      options_(options),
      graph_(options, capacity, movesPerNode(game), inFlight),
      position_(game.start()),
      inFlight_(inFlight) {
  simulation_.request.slot = slot;
  simulation_.request.inverseTemperature = 1 / options.policyTemperature;
}

std::size_t Search::capacityForBytes(const Game& game, std::size_t bytes) {
  return bytes / Graph::bytesPerNode(movesPerNode(game));
}

void Search::reset(const Position& position, std::uint64_t seed) {
  graph_.clear();
  position_ = position;
  random_ = Random(seed);
}

void Search::play(Action action) {
  position_ = game_.after(position_, action);
  graph_.moveRoot(action, game_.hash(position_));
  if (!options_.reuse) graph_.clear();
}

void Search::begin(std::uint32_t visits, double secondsAllowed,
                   std::span<const Action> searchMoves) {
  if (restricted_ || !searchMoves.empty()) graph_.clear();
  restricted_ = !searchMoves.empty();
  visitLimit_ = visits;
  const double nodesInTime = std::max(secondsAllowed, 0.0) * kNodesPerSecond;
  graph_.compact(std::min<double>(visits, nodesInTime * inFlight_), nodesInTime);
  surveyed_ = game_.survey(position_, worthTrying_);
  if (restricted_) {
    surveyed_ = Outlook::open();
    worthTrying_.clear();
    for (const Action action : searchMoves) worthTrying_.push(action);
  }
  if (graph_.hasRoot()) prepareRoot();
}

void Search::prepareRoot() {
  graph_.prepareRoot();
  if (graph_.root().outlook.decided()) return;
  if (options_.root == RootRule::Dirichlet) addDirichletNoise();
  if (options_.root == RootRule::Gumbel) {
    halving_.start(graph_.edges(graph_.root()), visitLimit_, options_, random_);
  }
}

void Search::addDirichletNoise() {
  FixedList<float, kMaxLegalActions> noise;
  float sum = std::numeric_limits<float>::min();
  while (noise.size() < graph_.root().edgeCount) {
    noise.push(random_.gamma(options_.dirichletAlpha));
    sum += noise.back();
  }
  for (float& share : noise) share /= sum;
  graph_.mixRootPriors(noise, options_.dirichletShare);
}

const Edge* Search::nextRootEdge() {
  const Node& root = graph_.root();
  if (root.outlook.decided() || graph_.full()) return nullptr;
  if (options_.root == RootRule::Gumbel) return halving_.next();
  if (root.visits >= visitLimit_) return nullptr;
  // A reduction would keep the noise's moves untried, and the policy would learn only itself.
  if (options_.root == RootRule::Dirichlet) return graph_.select(graph_.rootId(), 0);
  return graph_.select(graph_.rootId());
}

inline Search::Outcome Search::descend(const Edge* edge) {
  auto& [request, key, path] = simulation_;
  Position& leafPosition = request.position;
  path.clear();
  for (NodeId id = graph_.rootId(); edge != nullptr; edge = graph_.select(id)) {
    const EdgeId visited = graph_.visit(id, *edge);
    path.push(visited);
    game_.rules().play(path.size() == 1 ? position_ : leafPosition, edge->action(), leafPosition);
    if (edge->child == kNoNode || path.size() == kMaxGamePlies) {
      key = game_.hash(leafPosition);
      graph_.prefetch(key);
      if (const Outlook outlook = game_.survey(leafPosition, request.actions); outlook.decided()) {
        graph_.prove(path, outlook, leafPosition.mover);
        return Outcome::BackedUp;
      }
      NodeId leaf = graph_.find(key);
      if ((leaf == kNoNode && request.actions.size() > 1) || path.size() == kMaxGamePlies) {
        return Outcome::NeedsNet;
      }
      if (leaf == kNoNode) {
        // A forced move needs no prior, and the position after it says more about the value.
        const Value placeholder =
            forMover(forWhite(edge->mean, graph_.node(id).mover), leafPosition.mover);
        leaf = graph_.add(key, leafPosition.mover, placeholder, request.actions, std::array{1.0F});
      }
      graph_.link(visited, leaf);
    }
    const Node& child = graph_.node(id = edge->child);
    if (child.outlook.decided()) {
      graph_.prove(path, child.outlook, child.mover);
      return Outcome::BackedUp;
    }
    // A new edge to a transposition that has been searched already takes over its value.
    if (edge->visits == 1 && child.visits > 0) {
      graph_.backUp(path, forWhite(child.mean, child.mover));
      return Outcome::BackedUp;
    }
  }
  graph_.revertVisits(path);
  return Outcome::Blocked;
}

EvalRequest* Search::next() {
  if (surveyed_.decided()) return nullptr;
  if (!graph_.hasRoot()) {
    simulation_.request.position = position_;
    simulation_.request.actions = worthTrying_;
    simulation_.key = game_.hash(position_);
    simulation_.path.clear();
    return &simulation_.request;
  }
  Outcome outcome = Outcome::BackedUp;
  while (outcome == Outcome::BackedUp) outcome = descend(nextRootEdge());
  return outcome == Outcome::NeedsNet ? &simulation_.request : nullptr;
}

void Search::expand() {
  const auto& [request, key, path] = simulation_;
  const Side mover = request.position.mover;
  // A line that is this long is cut off: its last position gets a value, but no node.
  if (path.size() == kMaxGamePlies) [[unlikely]] {
    if (std::ranges::count(path, path[path.size() - 1].node, &EdgeId::node) > 1)
      refuseCircle(game_);
    graph_.backUp(path, forWhite(request.value, mover));
    return;
  }
  const NodeId leaf = graph_.add(key, mover, request.value, request.actions, request.priors);
  if (path.empty()) {
    prepareRoot();
  } else {
    graph_.link(path[path.size() - 1], leaf);
    graph_.backUp(path, forWhite(graph_.node(leaf).mean, mover));
  }
}

bool Search::recycle(const Deadline& deadline) {
  // Sequential halving points to the root's edges, which recycling would move.
  if (options_.root == RootRule::Gumbel || outlook().decided()) return false;
  return graph_.full() && visits() < visitLimit_ && graph_.recycle(deadline);
}

Outlook Search::outlook() const { return surveyed_.decided() ? surveyed_ : graph_.root().outlook; }

Action Search::slowestLoss() const {
  return std::ranges::max(game_.legalActions(position_), {}, [&](Action action) {
    const Position next = game_.after(position_, action);
    // Where all moves lose alike, a capture gives a human the best chance to go wrong.
    return std::pair(game_.outlook(next).onePlyEarlier(next.mover, position_.mover).merit(),
                     -game_.pieceCount(next, Side::White) - game_.pieceCount(next, Side::Black));
  });
}

const Edge& Search::strongest(const Node& of) const {
  return MoveRanking(graph_.edges(of), options_.root).best();
}

std::vector<Action> Search::lineFrom(const Edge* edge) const {
  for (std::vector<Action> line;; edge = &strongest(graph_.node(edge->child))) {
    line.push_back(edge->action());
    if (edge->child == kNoNode || graph_.node(edge->child).edgeCount == 0 ||
        line.size() == kMaxGamePlies)
      return line;
  }
}

Action Search::bestAction() const {
  if (surveyed_.won()) return worthTrying_[0];
  if (surveyed_.lost()) return slowestLoss();
  if (options_.root == RootRule::Gumbel && !outlook().decided()) return halving_.best().action();
  return strongest(graph_.root()).action();
}

Value Search::value() const {
  if (outlook().decided()) return outlook().value();
  // The mean over all visits would hold the exploration of bad moves against the position.
  const Edge& best = options_.root == RootRule::Gumbel ? halving_.best() : strongest(graph_.root());
  return best.visits > 0 ? best.mean : graph_.root().mean;
}

Policy Search::policy() const {
  Policy policy;
  if (outlook().lost()) return policy;
  if (surveyed_.won()) {
    const float share = 1 / static_cast<float>(worthTrying_.size());
    for (const Action action : worthTrying_) policy.push({.action = action, .share = share});
    return policy;
  }

  const std::span<const Edge> edges = graph_.edges(graph_.root());
  std::array<float, kMaxLegalActions> weights;
  if (options_.root == RootRule::Gumbel && !outlook().won()) {
    improvedPolicy(graph_.root(), edges, options_.gumbelValueScale, weights);
  } else {
    const Verdict best = strongest(graph_.root()).outlook.verdict;
    std::ranges::transform(edges, weights.begin(), [&](const Edge& edge) {
      return edge.outlook.verdict == best ? static_cast<float>(edge.visits) : 0;
    });
  }
  float sum = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) sum += weights[i];
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (weights[i] > 0) policy.push({.action = edges[i].action(), .share = weights[i] / sum});
  }
  if (policy.empty()) policy.push({.action = bestAction(), .share = 1});
  return policy;
}

std::vector<RootMove> Search::strongestMoves(std::size_t most) const {
  if (surveyed_.decided()) return {{bestAction(), 0, surveyed_.value(), surveyed_, {bestAction()}}};
  const std::span<const Edge> all = graph_.edges(graph_.root());
  std::vector<Edge> edges(all.begin(), all.end());
  std::ranges::stable_sort(edges, std::greater(), MoveRanking(all, options_.root));
  std::vector<RootMove> moves;
  for (const Edge& edge : std::span(edges).first(std::min(most, edges.size()))) {
    moves.push_back({edge.action(), edge.visits, edge.mean, edge.outlook, lineFrom(&edge)});
  }
  return moves;
}

void refuseCircle(const Game& game) {
  refuse("a position of ", game.name(),
         " repeats in a search; the game needs a counter that ends it");
}

void runSearches(std::span<Search* const> searches, Evaluator& evaluator,
                 const Deadline& deadline) {
  std::vector<Search*> running(searches.begin(), searches.end());
  std::vector<EvalRequest*> batch(running.size());
  DeadlineWatch watch(deadline);
  do {
    std::size_t waiting = 0;
    for (Search* search : running) {
      if (EvalRequest* request = search->next()) {
        batch[waiting] = request;
        running[waiting++] = search;
      }
    }
    if (waiting == 0) return;
    running.resize(waiting);
    evaluator.evaluate(std::span(batch).first(waiting));
    for (Search* search : running) search->expand();
  } while (!watch.reached());
}

}  // namespace btz
