#include "mcts/search.h"

#include <algorithm>
#include <tuple>

namespace btz {
namespace {

/// A tenth of the time allowed, at the ten million nodes a second that a tree is copied at.
constexpr double kNodesCopiedPerSecondAllowed = 1e6;

/// Middle games have more moves than the start has.
std::size_t edgesPerNode(const Game& game) {
  return game.legalActions(game.start()).size() * 3 / 2 + 4;
}

/// Proofs first, then visits, then values; the prior decides when nothing has been tried.
const Edge& strongest(std::span<const Edge> edges) {
  return *std::ranges::max_element(edges, {}, [](const Edge& edge) {
    return std::tuple(edge.outlook.merit(), edge.visits, edge.mean.expected(), edge.prior);
  });
}

}  // namespace

Search::Search(const Game& game, const SearchOptions& options, std::size_t capacity, int slot)
    : game_(game), options_(options), tree_(capacity, edgesPerNode(game)), position_(game.start()) {
  request_.slot = slot;
}

std::size_t Search::capacityForBytes(const Game& game, std::size_t bytes) {
  return bytes / Tree::bytesPerNode(edgesPerNode(game));
}

void Search::reset(const Position& position, std::uint64_t seed) {
  tree_.clear();
  position_ = position;
  random_ = Random(seed);
}

void Search::play(Action action) {
  tree_.advance(action);
  position_ = game_.after(position_, action);
}

void Search::begin(std::uint32_t visits, double secondsAllowed) {
  visitLimit_ = visits;
  tree_.collectGarbage(secondsAllowed * kNodesCopiedPerSecondAllowed);
  surveyed_ = game_.survey(position_, request_.actions);
  if (!tree_.empty()) openRoot();
}

void Search::openRoot() {
  Node& root = tree_.root();
  if (root.outlook.decided()) return;
  // Noise upsets the order of the priors, so at the root every move contends.
  root.contenders = root.edgeCount;
  if (options_.root == RootRule::Dirichlet) addDirichletNoise();
  if (options_.root == RootRule::Gumbel) {
    halving_.start(tree_.edges(root), visitLimit_, options_, random_);
  }
}

void Search::addDirichletNoise() {
  const std::span<Edge> edges = tree_.edges(tree_.root());
  FixedList<float, kMaxLegalActions> noise;
  float sum = std::numeric_limits<float>::min();
  while (noise.size() < edges.size()) {
    noise.push(random_.gamma(options_.dirichletAlpha));
    sum += noise.back();
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i].prior += options_.dirichletShare * (noise[i] / sum - edges[i].prior);
  }
}

Edge* Search::nextRootEdge() {
  Node& root = tree_.root();
  if (root.outlook.decided() || tree_.full()) return nullptr;
  if (options_.root == RootRule::Gumbel) return halving_.next();
  return root.visits < visitLimit_ ? &tree_.select(root, options_) : nullptr;
}

template <class Rules>
bool Search::descend(const Rules& rules, typename Rules::State state, Edge* edge) {
  Node* node = &tree_.root();
  for (;;) {
    path_.push({.node = node, .edge = edge});
    state = rules.after(state, edge->action);
    if (edge->child == kNoNode) {
      const Outlook outlook = rules.survey(state, request_.actions);
      if (outlook.decided()) {
        tree_.prove(path_, outlook, state.mover);
        return false;
      }
      if (request_.actions.size() > 1) {
        request_.position = state.template as<Bits128>();
        return true;
      }
      // A forced move needs no prior, and the position after it says more about the value.
      edge->child = tree_.add(state.mover, request_.actions, std::array{1.0F});
    }
    node = &tree_.node(edge->child);
    edge = &tree_.select(*node, options_);
  }
}

EvalRequest* Search::next() {
  if (surveyed_.decided()) return nullptr;
  if (tree_.empty()) {
    request_.position = position_;
    return &request_;
  }
  return game_.visit(position_, [&](const auto& rules, const auto& state) -> EvalRequest* {
    while (Edge* edge = nextRootEdge()) {
      path_.clear();
      if (descend(rules, state, edge)) return &request_;
    }
    return nullptr;
  });
}

void Search::absorb() {
  const bool isRoot = tree_.empty();
  const Side mover = request_.position.mover;
  const NodeId leaf = tree_.add(mover, request_.actions, request_.priors);
  tree_.node(leaf).visits = 1;
  tree_.node(leaf).mean = request_.value;
  if (isRoot) {
    openRoot();
  } else {
    path_.back().edge->child = leaf;
    Tree::backUp(path_, forWhite(request_.value, mover));
  }
}

Outlook Search::outlook() const { return surveyed_.decided() ? surveyed_ : tree_.root().outlook; }

Action Search::longestResistance() const {
  return std::ranges::max(game_.legalActions(position_), {}, [&](Action action) {
    const Position next = game_.after(position_, action);
    // Where all moves lose alike, a capture at least asks a question of a human.
    return std::pair(game_.outlook(next).onePlyEarlier(next.mover, position_.mover).merit(),
                     -count(next.mine | next.theirs));
  });
}

Action Search::bestAction() const {
  if (surveyed_.won()) return request_.actions[0];
  if (surveyed_.lost()) return longestResistance();
  if (options_.root == RootRule::Gumbel && !outlook().decided()) return halving_.leader().action;
  return strongest(tree_.edges(tree_.root())).action;
}

Value Search::value() const {
  if (outlook().decided()) return outlook().value();
  // The mean over all visits would hold the exploration of bad moves against the position.
  const Edge& best =
      options_.root == RootRule::Gumbel ? halving_.leader() : strongest(tree_.edges(tree_.root()));
  return best.visits > 0 ? best.mean : tree_.root().mean;
}

Policy Search::policy() const {
  Policy policy;
  if (outlook().lost()) return policy;
  if (surveyed_.won()) {
    const float share = 1 / static_cast<float>(request_.actions.size());
    for (const Action action : request_.actions) policy.push({.action = action, .share = share});
    return policy;
  }

  const std::span<const Edge> edges = tree_.edges(tree_.root());
  std::array<float, kMaxLegalActions> weights;
  if (options_.root == RootRule::Gumbel && !outlook().won()) {
    improvedPolicy(tree_.root(), edges, options_.gumbelValueScale, weights);
  } else {
    std::ranges::transform(edges, weights.begin(), [&](const Edge& edge) {
      return edge.outlook.verdict == outlook().verdict ? static_cast<float>(edge.visits) : 0;
    });
  }
  float sum = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) sum += weights[i];
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (weights[i] > 0) policy.push({.action = edges[i].action, .share = weights[i] / sum});
  }
  if (policy.empty()) policy.push({.action = bestAction(), .share = 1});
  return policy;
}

std::vector<Action> Search::principalLine() const {
  if (surveyed_.decided()) return {bestAction()};
  std::vector<Action> line;
  for (const Node* node = &tree_.root();;) {
    const Edge& edge = strongest(tree_.edges(*node));
    line.push_back(edge.action);
    if (edge.child == kNoNode) return line;
    node = &tree_.node(edge.child);
  }
}

void runSearches(std::span<Search* const> searches, Evaluator& evaluator, const Cutoff& cutoff) {
  std::vector<Search*> running(searches.begin(), searches.end());
  std::vector<EvalRequest*> batch(running.size());
  CutoffWatch watch(cutoff);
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
    for (Search* search : running) search->absorb();
  } while (!watch.reached());
}

}  // namespace btz
