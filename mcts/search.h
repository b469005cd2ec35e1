#pragma once

#include <vector>

#include "base/clock.h"
#include "base/random.h"
#include "core/evaluator.h"
#include "core/game.h"
#include "mcts/gumbel.h"
#include "mcts/tree.h"

namespace btz {

struct ActionShare {
  Action action;
  float share;
};
using Policy = FixedList<ActionShare, kMaxLegalActions>;

/// The one tree search, which follows one game. It never calls a net: it hands out requests and is
/// told when they are answered, so that its owner can batch the requests of many games.
///
///     search.begin(visits);
///     while (EvalRequest* request = search.next()) { evaluate(request); search.absorb(); }
class Search {
 public:
  static constexpr std::uint32_t kNoVisitLimit = INT32_MAX;

  /// Reserves all the memory that it will use: a search ends early when `capacity` nodes are taken.
  Search(const Game& game, const SearchOptions& options, std::size_t capacity, int slot = 0);

  static std::size_t capacityForBytes(const Game& game, std::size_t bytes);
  /// Enough for that many visits on top of a reused tree.
  static std::size_t capacityForVisits(std::size_t visits) { return 4 * visits + 64; }

  /// Forgets the tree. `seed` gives all the noise from here on.
  void reset(const Position& position, std::uint64_t seed = 0);
  /// Moves on by one ply, keeping the part of the tree that still applies.
  void play(Action action);
  [[nodiscard]] const Position& position() const { return position_; }

  /// Starts to search an unfinished position until the root has `visits` visits, reused ones
  /// included, or is proven. `secondsAllowed` only bounds the time spent on tidying the tree.
  void begin(std::uint32_t visits, double secondsAllowed = kForever);
  /// Simulates until a position needs evaluating. Null when the search is done.
  EvalRequest* next();
  /// Takes in the answer to the request that `next` returned.
  void absorb();

  // The results. They hold once `next` has returned null, or after any `absorb`.

  [[nodiscard]] Action bestAction() const;
  [[nodiscard]] Outlook outlook() const;
  [[nodiscard]] Value value() const;
  [[nodiscard]] std::uint32_t visits() const { return tree_.empty() ? 0 : tree_.root().visits; }
  [[nodiscard]] bool full() const { return tree_.full(); }
  /// What a net should learn to play here; empty if every move loses.
  [[nodiscard]] Policy policy() const;
  [[nodiscard]] std::vector<Action> principalLine() const;

 private:
  /// Follows `edge` from the root to a leaf. True if that needs evaluating, false if it is decided.
  template <class Rules>
  bool descend(const Rules& rules, typename Rules::State state, Edge* edge);

  void openRoot();
  Edge* nextRootEdge();
  void addDirichletNoise();
  [[nodiscard]] Action longestResistance() const;

  Game game_;
  SearchOptions options_;
  Tree tree_;
  Random random_{0};
  Position position_;
  /// What the rules alone see at the root. If that decides it, there is no tree.
  Outlook surveyed_ = Outlook::open();
  std::uint32_t visitLimit_ = 0;
  EvalRequest request_;
  SequentialHalving halving_;
  Path path_;
};

/// Runs searches that have begun, evaluating their leaves together, until all are done or the
/// cutoff is reached. Each gets at least its root evaluated, and so has a move.
void runSearches(std::span<Search* const> searches, Evaluator& evaluator,
                 const Cutoff& cutoff = {});

}  // namespace btz
