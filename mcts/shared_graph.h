#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "mcts/graph.h"

namespace btz {

/// What a parent needs to know of a child.
struct NodeResult {
  Value mean;
  Outlook outlook;
  Side mover;
  std::uint32_t visits;
};

/// One thread's access to a graph that several search. Each step locks one node at a time.
class SharedGraph {
 public:
  /// A move, and the visits that it was given.
  struct Choice {
    EdgeId edge;
    Action action;
    /// `kNoNode` obliges the chooser to `link` or prove the edge; others keep off it until then.
    NodeId child;
    std::uint32_t visits;
    std::uint32_t earlierVisits;
    WhiteValue mean;
  };

  explicit SharedGraph(Graph& graph) : graph_(graph) {}

  [[nodiscard]] bool full() const { return chunk_.last; }
  [[nodiscard]] NodeId rootId() const { return graph_.rootId(); }
  void prefetch(std::uint64_t key) const { graph_.prefetch(key); }
  [[nodiscard]] NodeId find(std::uint64_t key) const { return graph_.find(key); }

  NodeResult resultOf(NodeId id) { return Locked(graph_, id).result(); }

  /// Gives PUCT's move a visit and its repeats: at most `most`, and not past the node's
  /// `visitLimit`. Nothing if the node is proven or at that limit, or all its moves are pending.
  std::optional<Choice> choose(NodeId id, std::uint32_t most, std::uint32_t visitLimit) {
    const Locked locked(graph_, id);
    Node& parent = locked.node;
    if (parent.outlook.decided() || parent.visits >= visitLimit) return std::nullopt;
    const Edge* best = graph_.bestEdge(parent, graph_.options_.firstPlayReduction);
    if (best == nullptr) best = graph_.openNextMove(parent, &chunk_);
    if (best == nullptr) return std::nullopt;

    const NodeId child = best->child;
    const std::uint32_t wanted = child == kNoNode ? 1 : 1 + graph_.repeatsOf(*best);
    const std::uint32_t visits = std::min({wanted, most, visitLimit - parent.visits});
    const EdgeId visited = graph_.visit(id, *best, visits);
    if (child == kNoNode) graph_.edgeOf(visited).child = kPendingNode;
    return Choice{.edge = visited,
                  .action = best->action(),
                  .child = child,
                  .visits = visits,
                  .earlierVisits = best->visits - visits,
                  .mean = forWhite(best->mean, parent.mover)};
  }

  NodeId add(std::uint64_t key, Side mover, Value value, std::span<const Action> actions,
             std::span<const float> priors) {
    return graph_.add(key, mover, value, actions, priors, &chunk_);
  }

  /// Returns the child's result.
  NodeResult link(const Choice& choice, NodeId child) {
    if (choice.earlierVisits > 0) {
      const Locked locked(graph_, child);
      graph_.inherit(child, choice.earlierVisits, choice.mean);
    }
    const NodeResult result = resultOf(child);
    const Locked locked(graph_, choice.edge.node);
    graph_.edgeOf(choice.edge).child = child;
    return result;
  }

  /// Ends a choice by one ply, of whose visits `unused` were not made. Returns its node's result.
  NodeResult backUp(EdgeId id, const NodeResult& child, std::uint32_t unused) {
    const Locked locked(graph_, id.node);
    Edge& edge = graph_.edgeOf(id);
    if (edge.child == kPendingNode) edge.child = kNoNode;
    if (unused > 0) graph_.revert(id, unused);
    // Another thread may have proven the edge, or its node, since this one passed.
    if (edge.outlook.decided() || locked.node.outlook.decided()) return locked.result();
    if (child.outlook.decided()) {
      graph_.prove({&id, 1}, child.outlook, child.mover);
    } else {
      graph_.backUp({&id, 1}, forWhite(child.mean, child.mover));
    }
    return locked.result();
  }

  /// Ends a choice none of whose visits were made.
  void cancel(EdgeId id, std::uint32_t visits) {
    const Locked locked(graph_, id.node);
    graph_.revert(id, visits);
    --graph_.edgeOf(id).inFlight;
  }

 private:
  /// A spin lock, since it is held for far less time than a sleep would take.
  struct Locked {
    Locked(Graph& graph, NodeId id) : node(graph.pool_.node(id)) {
      const std::atomic_ref flag(node.locked);
      while (flag.exchange(true, std::memory_order_acquire)) {
        // With more threads than cores, the holder may not be running.
        for (unsigned spins = 1; flag.load(std::memory_order_relaxed); ++spins) {
          if (spins % 1024 == 0) std::this_thread::yield();
        }
      }
    }
    ~Locked() { std::atomic_ref(node.locked).store(false, std::memory_order_release); }
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;

    [[nodiscard]] NodeResult result() const {
      return {
          .mean = node.mean, .outlook = node.outlook, .mover = node.mover, .visits = node.visits};
    }

    Node& node;
  };

  Graph& graph_;
  ThreadChunk chunk_;
};

}  // namespace btz
