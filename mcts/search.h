#pragma once

#include <vector>

#include "base/clock.h"
#include "base/random.h"
#include "core/evaluator.h"
#include "core/game.h"
#include "mcts/graph.h"
#include "mcts/gumbel.h"

namespace btz {

struct ActionShare {
  Action action;
  float share;
};
using Policy = FixedList<ActionShare, kMaxLegalActions>;

/// Draws a move in proportion to its share^(1/temperature); at 0, it is the likeliest.
Action drawMove(Policy policy, float temperature, Random& random);

/// What a search knows of one move, for the side that plays it.
struct RootMove {
  Action action;
  std::uint32_t visits;
  /// Means nothing for an open move without visits.
  Value value;
  Outlook outlook;
  /// Beginning with the move itself.
  std::vector<Action> line;
};

/// The one search, which follows one game. It never calls a net: it hands out requests and is
/// told when they are answered, so that its owner can batch the requests of many games.
///
///     search.begin(visits);
///     while (EvalRequest* request = search.next()) { evaluate(request); search.expand(); }
class Search {
 public:
  static constexpr std::uint32_t kNoVisitLimit = INT32_MAX;

  /// Reserves all the memory that it will use: a search pauses when `capacity` nodes are taken.
  /// `inFlight` is for `ParallelSearch`.
  Search(const Game& game, const SearchOptions& options, std::size_t capacity, int slot = 0,
         int inFlight = 1);

  static std::size_t capacityForBytes(const Game& game, std::size_t bytes);
  /// Enough for that many visits on top of a reused graph.
  static std::size_t capacityForVisits(std::size_t visits) { return 4 * visits + 64; }

  /// Forgets the graph. `seed` gives all the noise from here on.
  void reset(const Position& position, std::uint64_t seed = 0);
  /// Moves on by one ply, keeping the part of the graph that still applies.
  void play(Action action);
  [[nodiscard]] const Position& position() const { return position_; }

  /// Starts to search an unfinished position until the root has `visits` visits, reused ones
  /// included, or is proven. `secondsAllowed` only bounds the time spent on compacting the graph.
  /// If there are `searchMoves`, the root has only those legal moves, and no visits are reused.
  void begin(std::uint32_t visits, double secondsAllowed = kForever,
             std::span<const Action> searchMoves = {});
  /// Simulates until a position needs evaluating. Null when the search is done.
  EvalRequest* next();
  /// Adds the evaluated leaf that `next` returned to the graph, and backs it up.
  void expand();
  /// If only a full graph has ended the search, frees nodes so that it can go on, and returns true.
  /// A Gumbel root cannot go on.
  bool recycle(const Deadline& deadline);

  // The results. They hold once `next` has returned null or after `expand`.

  [[nodiscard]] Action bestAction() const;
  [[nodiscard]] Outlook outlook() const;
  [[nodiscard]] Value value() const;
  [[nodiscard]] std::uint32_t visits() const { return graph_.hasRoot() ? graph_.root().visits : 0; }
  /// What a net should learn to play here; empty if every move loses.
  [[nodiscard]] Policy policy() const;
  /// Up to `most` of the moves that were worth trying, strongest first, and at least one.
  [[nodiscard]] std::vector<RootMove> strongestMoves(std::size_t most) const;
  /// True if a PUCT root would simulate no more.
  [[nodiscard]] bool done() const {
    return outlook().decided() || graph_.full() || visits() >= visitLimit_;
  }

 private:
  friend class ParallelSearch;

  /// A simulation that waits for the net.
  struct Simulation {
    EvalRequest request;
    std::uint64_t key = 0;
    Path path;
  };

  enum class Outcome : std::uint8_t { NeedsNet, BackedUp, Blocked };

  /// Follows `edge` from the root to a leaf.
  Outcome descend(const Edge* edge);

  void prepareRoot();
  const Edge* nextRootEdge();
  void addDirichletNoise();
  [[nodiscard]] Action slowestLoss() const;
  [[nodiscard]] const Edge& strongest(const Node& of) const;
  [[nodiscard]] std::vector<Action> lineFrom(const Edge* edge) const;

  Game game_;
  SearchOptions options_;
  Graph graph_;
  Random random_{0};
  Position position_;
  /// What the game's survey sees at the root. If that decides it, there is no graph.
  Outlook surveyed_ = Outlook::open();
  std::uint32_t visitLimit_ = 0;
  /// The moves that `surveyed_` leaves.
  ActionList worthTrying_;
  /// The root lacks some of its moves, so its value and proofs hold for this search only.
  bool restricted_ = false;
  SequentialHalving halving_;
  Simulation simulation_;
  int inFlight_;
};

/// Throws InputError, for a search that has found a position to repeat.
[[noreturn]] void refuseCircle(const Game& game);

/// Runs searches that have begun, evaluating their leaves together, until all are done or the
/// deadline is reached. Each gets at least its root evaluated, and so has a move.
void runSearches(std::span<Search* const> searches, Evaluator& evaluator,
                 const Deadline& deadline = {});

}  // namespace btz
