#include "solver/distance_search.h"

#include <bit>

#include "alphabeta/move_queue.h"
#include "alphabeta/search_rules.h"
#include "solver/races.h"

namespace btz {
namespace {

/// More plies than any win that is looked for.
constexpr int kNever = kMaxGamePlies + 1;

template <SearchRules Rules>
class ExactDeepening final : public DistanceSearch {
 public:
  ExactDeepening(const Rules& rules, std::size_t tableBytes)
      : rules_(rules),
        lookAhead_(lookAheadFor(rules)),
        table_(std::bit_floor(std::max<std::size_t>(tableBytes / sizeof(Entry), 1))) {}

  Outlook measure(const Position& position, int mostPlies, const Solver::Limits& limits) override {
    const auto root = stateIn<Rules>(position);
    setLimits(limits);
    for (int plies = 0; plies <= mostPlies && !aborted_;) {
      const int toWin = search(root, root.mover, plies);
      if (toWin <= plies) return Outlook::winIn(plies);
      const int toLose = search(root, opponent(root.mover), plies);
      if (toLose <= plies) return Outlook::lossIn(plies);
      plies = std::min(toWin, toLose);
    }
    return Outlook::open();
  }

  std::vector<Action> line(const Position& position, Outlook measured,
                           const Deadline& deadline) override {
    auto state = stateIn<Rules>(position);
    const Side winner = measured.won() ? state.mover : opponent(state.mover);
    std::vector<Action> moves;
    for (int plies = measured.plies; plies > 0; --plies) {
      // A win's first move is needed, and is in the table, so it ignores the deadline.
      setLimits({.deadline = moves.empty() && measured.won() ? Deadline() : deadline});
      // The winner's move must keep to the distance, and the loser's must not shorten it.
      const auto isBest = [&](Action action) {
        const State next = rules_.after(state, action);
        return state.mover == winner ? search(next, winner, plies - 1) <= plies - 1
                                     : search(next, winner, plies - 2) > plies - 2;
      };
      ActionList legal;
      rules_.legalActions(state, legal);
      MoveQueue queue = ordered(state, legal, plies, boundsOf(state, winner).action);
      Action action = queue.pop();
      while (!queue.empty() && !isBest(action)) action = queue.pop();
      if (aborted_) break;
      moves.push_back(action);
      state = rules_.after(state, action);
    }
    return moves;
  }

  [[nodiscard]] std::uint64_t positions() const override { return positions_; }

 private:
  using State = Rules::State;

  static constexpr Action kNoAction = kMaxActions;

  /// Bounds on the number of plies that one side needs to win a position.
  struct Bounds {
    std::int16_t least = 0;
    std::int16_t most = kNever;
    /// The move that settled the last search of this position.
    Action action = kNoAction;
  };

  struct Entry {
    State state;
    /// By the side that is to win.
    std::array<Bounds, 2> bounds;
  };

  void setLimits(const Solver::Limits& limits) {
    lastPosition_ = positions_ + std::min(limits.positions, UINT64_MAX - positions_);
    watch_ = DeadlineWatch(limits.deadline);
    aborted_ = false;
  }

  /// This evicts any other position's entry, so the reference is not valid after a further search.
  Bounds& boundsOf(const State& state, Side winner) {
    Entry& entry = table_[rules_.hash(state) & (table_.size() - 1)];
    if (entry.state != state) entry = {.state = state};
    return entry.bounds[static_cast<std::size_t>(winner)];
  }

  /// Returns a number of plies. If that is at most `plies`, `winner` can force a win within it.
  /// Otherwise it is a lower bound on the length of a win, unless the search was aborted.
  int search(const State& state, Side winner, int plies) {
    aborted_ = aborted_ || positions_ >= lastPosition_ || watch_.reached();
    if (aborted_) return kNever;
    ++positions_;
    ActionList actions;
    const Outlook outlook = rules_.survey(state, actions);
    const bool winnerMoves = state.mover == winner;
    if (outlook.drawn() || (outlook.decided() && outlook.won() != winnerMoves)) return kNever;
    const int seen = outlook.plies;
    if (outlook.decided() && (seen <= plies || seen == 0)) return seen;
    const int fewest = lookAhead_.fewestPlies(state, winnerMoves, outlook);
    if (fewest > plies) return fewest;

    const Bounds known = boundsOf(state, winner);
    if (known.most <= plies) return known.most;
    if (known.least > plies) return known.least;
    const Action first = actions.size() == 1 ? actions[0] : known.action;
    // The look ahead may have left out a quicker win, or a slower loss.
    if (outlook.decided() || !winnerMoves) rules_.legalActions(state, actions);
    return tryMoves(state, winner, plies, ordered(state, actions, plies, first));
  }

  int tryMoves(const State& state, Side winner, int plies, MoveQueue queue) {
    const bool winnerMoves = state.mover == winner;
    int needed = winnerMoves ? kNever : 0;
    Action action = kNoAction;
    while (!queue.empty() && (needed <= plies) != winnerMoves) {
      action = queue.pop();
      const int after =
          std::min(1 + search(rules_.after(state, action), winner, plies - 1), kNever);
      needed = winnerMoves ? std::min(needed, after) : std::max(needed, after);
    }
    if (aborted_) return kNever;
    Bounds& bounds = boundsOf(state, winner);
    (needed <= plies ? bounds.most : bounds.least) = static_cast<std::int16_t>(needed);
    if ((needed <= plies) == winnerMoves) bounds.action = action;
    return needed;
  }

  [[nodiscard]] MoveQueue ordered(const State& state, const ActionList& actions, int plies,
                                  Action first) const {
    MoveQueue queue;
    for (const Action action : actions) {
      // Next to the leaves, trying a move costs less than evaluating it.
      const int rank = plies > 2 ? evaluateMove(rules_, state, action) : 0;
      queue.push(action, action == first ? INT32_MAX : rank);
    }
    return queue;
  }

  Rules rules_;
  decltype(lookAheadFor(std::declval<Rules>())) lookAhead_;
  std::vector<Entry> table_;

  std::uint64_t positions_ = 0;
  std::uint64_t lastPosition_ = 0;
  DeadlineWatch watch_{{}};
  bool aborted_ = false;
};

}  // namespace

std::unique_ptr<DistanceSearch> DistanceSearch::create(const Game& game, std::size_t tableBytes) {
  return withSearchRules(game,
                         [&]<class Rules>(const Rules& rules) -> std::unique_ptr<DistanceSearch> {
                           return std::make_unique<ExactDeepening<Rules>>(rules, tableBytes);
                         });
}

}  // namespace btz
