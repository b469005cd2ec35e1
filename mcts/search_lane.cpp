#include "mcts/search_lane.h"

#include "mcts/search.h"

namespace btz {

SearchLane::SearchLane(const Game& game, SharedGraph& graph, const Position& root,
                       std::uint32_t visitLimit, const EvalRequest& blank)
    : game_(game),
      graph_(graph),
      visitLimit_(visitLimit),
      path_{{.node = graph.rootId(), .visits = UINT32_MAX}},
      positions_{root, root},
      request_(blank) {}

inline std::optional<SharedGraph::Choice> SearchLane::choose() {
  const Level& level = path_.back();
  return graph_.choose(level.node, isCutOff() ? 1 : level.visits - level.visitsMade,
                       path_.size() == 1 ? visitLimit_ : UINT32_MAX);
}

SearchLane::Outcome SearchLane::leaveIfProven() {
  const NodeResult result = graph_.resultOf(path_.back().node);
  if (path_.size() == 1 || !result.outlook.decided()) return Outcome::Blocked;
  ascend(result);
  return Outcome::BackedUp;
}

inline SearchLane::Outcome SearchLane::descend() {
  while (!graph_.full()) {
    const auto choice = choose();
    if (!choice) return leaveIfProven();
    const Position& parent = positions_[path_.size() - 1];
    Position& next = positions_[path_.size()];
    game_.rules().play(parent, choice->action, next);
    NodeId child = choice->child;
    if (child == kNoNode || isCutOff()) {
      key_ = game_.hash(next);
      graph_.prefetch(key_);
      if (const Outlook outlook = game_.survey(next, request_.actions); outlook.decided()) {
        backUp(choice->edge, {.outlook = outlook, .mover = next.mover});
        return Outcome::BackedUp;
      }
      child = graph_.find(key_);
      if ((child == kNoNode && request_.actions.size() > 1) || isCutOff()) {
        // Playing the move again writes less than copying a whole `Position` would.
        game_.rules().play(parent, choice->action, request_.position);
        pending_ = *choice;
        return Outcome::NeedsNet;
      }
      if (child == kNoNode) {
        child = graph_.add(key_, next.mover, forMover(choice->mean, next.mover), request_.actions,
                           std::array{1.0F});
      }
      // As in `Search`: a forced move is followed, and a transposition gives its value.
      if (const NodeResult result = graph_.link(*choice, child);
          choice->earlierVisits == 0 && result.visits > 0) {
        backUp(choice->edge, result);
        return Outcome::BackedUp;
      }
    }
    enterLevel(*choice, child);
  }
  return Outcome::Blocked;
}

EvalRequest* SearchLane::next() {
  Outcome outcome = Outcome::BackedUp;
  while (outcome == Outcome::BackedUp) outcome = descend();
  if (outcome == Outcome::NeedsNet) return &request_;
  returnToRoot();
  return nullptr;
}

void SearchLane::expand() {
  // As in `Search`, a line that is cut off ends without a node.
  if (isCutOff()) [[unlikely]] {
    if (std::ranges::count(path_, path_.back().node, &Level::node) > 1) refuseCircle(game_);
    backUp(pending_.edge,
           {.mean = request_.value, .outlook = Outlook::open(), .mover = request_.position.mover});
    return;
  }
  // Another lane may have reached the same new position by another line.
  NodeId leaf = graph_.find(key_);
  if (leaf == kNoNode) {
    leaf = graph_.add(key_, request_.position.mover, request_.value, request_.actions,
                      request_.priors);
  }
  backUp(pending_.edge, graph_.link(pending_, leaf));
}

void SearchLane::enterLevel(const SharedGraph::Choice& choice, NodeId node) {
  path_.push_back({.node = node, .entry = choice.edge, .visits = choice.visits, .visitsMade = 0});
  if (positions_.size() == path_.size()) positions_.emplace_back();
}

void SearchLane::ascend(NodeResult result) {
  ++path_.back().visitsMade;
  while (path_.size() > 1 &&
         (path_.back().visitsMade == path_.back().visits || result.outlook.decided())) {
    result = leaveLevel(result);
  }
}

NodeResult SearchLane::leaveLevel(const NodeResult& result) {
  const Level& level = path_.back();
  const NodeResult above = graph_.backUp(level.entry, result, level.visits - level.visitsMade);
  path_[path_.size() - 2].visitsMade += level.visitsMade;
  path_.pop_back();
  return above;
}

void SearchLane::returnToRoot() {
  for (; path_.size() > 1 && path_.back().visitsMade == 0; path_.pop_back()) {
    graph_.cancel(path_.back().entry, path_.back().visits);
  }
  while (path_.size() > 1) leaveLevel(graph_.resultOf(path_.back().node));
}

}  // namespace btz
