#include "alphabeta/baseline.h"

#include <algorithm>
#include <cstdlib>

#include "alphabeta/move_queue.h"
#include "alphabeta/search_rules.h"
#include "alphabeta/transposition_table.h"

namespace btz {
namespace {

/// A win at ply n scores kWin - n.
constexpr int kWin = 30000;
constexpr int kMaxPly = 200;
constexpr int kWinning = kWin - 2 * kMaxPly;

/// How far a quiet move may change the evaluation, for each ply of depth left.
constexpr int kFutilityMargin = 70;
constexpr int kFutilityDepth = 3;

/// Where many captures are possible, there are too many orders to try. So after this many nodes, a
/// quiescence search tries only the most urgent capture of each further position.
constexpr std::uint64_t kQuiescenceNodes = 1000;
/// Each time that limit is reached it is halved, down to this, since later leaves will be similar.
constexpr std::uint64_t kLeastQuiescenceNodes = 64;
/// The search of depth 1 may pass the deadline by this many nodes, which take under a millisecond.
constexpr std::uint64_t kNodesDespiteDeadline = 2000;

using Bound = TranspositionTable::Bound;

/// The table counts a win's distance from its own position, not from the root.
int shiftedWin(int score, int plies) {
  if (std::abs(score) < kWinning) return score;
  return score > 0 ? score + plies : score - plies;
}

int scoreOf(Outlook outlook, int ply) {
  return signOf(outlook.verdict) * (kWin - ply - outlook.plies);
}

Outlook outlookOf(int score) {
  if (std::abs(score) < kWinning) return Outlook::open();
  const auto plies = static_cast<std::uint8_t>(std::min(kWin - std::abs(score), UINT8_MAX));
  return score > 0 ? Outlook::winIn(plies) : Outlook::lossIn(plies);
}

/// The stored score, if it says on which side of `beta` a search to this depth would end.
std::optional<int> settledByTable(const TranspositionTable::Entry* known, int depth, int ply,
                                  int beta) {
  if (known == nullptr || known->depth < depth) return std::nullopt;
  const int score = shiftedWin(known->score, -ply);
  if (known->bound == (score >= beta ? Bound::Upper : Bound::Lower)) return std::nullopt;
  return score;
}

template <SearchRules Rules>
class AlphaBeta final : public Baseline {
 public:
  AlphaBeta(const Rules& rules, const Game& game, std::size_t tableBytes)
      : rules_(rules),
        looksAhead_(game.looksAhead()),
        table_(tableBytes),
        actionCount_(game.shape().actions()),
        history_(2 * actionCount_) {}

  void clear() override {
    table_.clear();
    std::ranges::fill(history_, 0);
    killers_.fill(0);
  }

  /// Code that runs only at the root is marked cold, so that the compiler spends its budget for
  /// inlining on the inner search.
  [[gnu::cold]] Result rank(const Position& position, std::span<const Action> searchMoves,
                            std::size_t most, int depth, std::uint64_t nodes,
                            const Deadline& deadline) override {
    const auto root = stateIn<Rules>(position);
    ActionList actions;
    for (const Action action : searchMoves) actions.push(action);
    if (searchMoves.empty()) {
      const Outlook outlook = survey(root, actions);
      if (outlook.lost()) rules_.legalActions(root, actions);
      if (outlook.decided()) return {{actions[0], scoreOf(outlook, 0), outlook}, 0, 0, {}};
    }
    watch_ = DeadlineWatch(deadline);
    nodeLimit_ = nodes;
    nodes_ = 0;
    quiescenceNodes_ = kQuiescenceNodes;
    depth_ = 0;
    aborted_ = false;
    std::vector<ScoredMove> best;
    while (depth_ < std::min(depth, kMaxDepth) && (best.empty() || !best[0].outlook.decided())) {
      std::vector<ScoredMove> deeper = bestRootMoves(root, actions, most, best);
      if (deeper.size() >= best.size()) best = std::move(deeper);
      // Some moves were left out, so the table's score for the root may be too low. Discard it.
      if (!best.empty() && (most > 1 || !searchMoves.empty())) {
        table_.store(rules_.hash(root), best[0].action, -kWin, 0, Bound::Lower);
      }
      if (aborted_) break;
      ++depth_;
    }
    if (best.empty()) best.push_back(bestByEvaluation(root, actions));
    return {best[0], depth_, nodes_, {best.begin() + 1, best.end()}};
  }

  [[nodiscard]] std::optional<Action> expectedMove(const Position& position) const override {
    const auto state = stateIn<Rules>(position);
    ActionList actions;
    if (survey(state, actions).won() && !actions.empty()) return actions[0];
    const TranspositionTable::Entry* known = table_.find(rules_.hash(state));
    if (known == nullptr || std::ranges::count(actions, known->action) == 0) return std::nullopt;
    return known->action;
  }

 private:
  using State = Rules::State;

  static constexpr int kHistoryLimit = 1 << 14;
  static constexpr int kKillerRank = 2 * kHistoryLimit;
  static constexpr int kTableRank = 4 * kHistoryLimit;

  Outlook survey(const State& state, ActionList& actions) const {
    return surveyOf(rules_, state, actions, looksAhead_);
  }

  /// Counts a node, unless a limit is reached.
  bool mayEnterNode() {
    aborted_ = aborted_ || nodes_ >= nodeLimit_ ||
               ((depth_ > 0 || nodes_ >= kNodesDespiteDeadline) && watch_.reached());
    if (aborted_) return false;
    ++nodes_;
    return true;
  }

  /// For a search whose limit came before its first move was scored.
  [[gnu::cold]] ScoredMove bestByEvaluation(const State& root, const ActionList& actions) const {
    const auto score = [&](Action action) { return evaluateMove(rules_, root, action); };
    const Action action = std::ranges::max(actions, {}, score);
    return {action, score(action), Outlook::open()};
  }

  /// Searches one ply deeper than `before`, for the best of `actions`, then the best of the rest,
  /// and so on. An aborted search still counts, since it tries the earlier best move first.
  [[gnu::cold]] std::vector<ScoredMove> bestRootMoves(const State& root, ActionList actions,
                                                      std::size_t most,
                                                      std::span<const ScoredMove> before) {
    std::vector<ScoredMove> found;
    while (found.size() < most && !actions.empty() && mayEnterNode()) {
      const TranspositionTable::Entry* known = table_.find(rules_.hash(root));
      const auto first = std::ranges::find_first_of(before, actions, {}, &ScoredMove::action);
      MoveQueue queue;
      for (const Action action : actions) {
        const bool isFirst = first != before.end() && first->action == action;
        queue.push(action, isFirst ? kTableRank + 1 : rankOf(root, action, 0, known));
      }
      rootBest_.reset();
      tryMoves(root, queue, depth_ + 1, 0, -kWin, kWin);
      if (!rootBest_) break;
      if (!aborted_) rootBest_->outlook = outlookOf(rootBest_->score);
      found.insert(
          std::ranges::upper_bound(found, rootBest_->score, std::greater(), &ScoredMove::score),
          *rootBest_);
      actions.resize(std::ranges::remove(actions, rootBest_->action).begin() - actions.begin());
    }
    return found;
  }

  /// The score of a move for the side that makes it, which may also be the side to move next.
  int scoreAfter(const State& state, Action action, int depth, int ply, int alpha, int beta) {
    const State next = rules_.after(state, action);
    return next.mover == state.mover ? alphaBeta(next, depth, ply + 1, alpha, beta)
                                     : -alphaBeta(next, depth, ply + 1, -beta, -alpha);
  }

  int alphaBeta(const State& state, int depth, int ply, int alpha, int beta) {
    if (!mayEnterNode()) return 0;
    ActionList actions;
    if (const Outlook outlook = survey(state, actions); outlook.decided()) {
      return scoreOf(outlook, ply);
    }
    if (ply >= kMaxPly) return rules_.evaluate(state);
    // A side with few moves worth trying is answering a threat, so the evaluation is unreliable.
    const bool threatened = actions.size() <= 2 && std::ssize(actions) < rules_.countActions(state);
    if (depth <= 0 && !threatened) return quiesce(state, actions, ply, alpha, beta);

    const TranspositionTable::Entry* known = table_.find(rules_.hash(state));
    if (beta - alpha == 1) {
      if (const auto score = settledByTable(known, depth, ply, beta)) return *score;
      if (!threatened && depth <= kFutilityDepth && std::abs(beta) < kWinning) {
        const int floor = rules_.evaluate(state) - kFutilityMargin * depth;
        if (floor >= beta) return floor;
      }
    }
    MoveQueue queue;
    for (const Action action : actions) queue.push(action, rankOf(state, action, ply, known));
    // Answering a threat costs no depth.
    return tryMoves(state, queue, threatened ? std::max(depth, 0) + 1 : depth, ply, alpha, beta);
  }

  /// Principal variation search: a move after the first gets a narrow window and less depth, until
  /// it proves better.
  int scoreChallenger(const State& state, Action action, int depth, int reduction, int ply,
                      int alpha, int beta) {
    int score = scoreAfter(state, action, depth - reduction, ply, alpha, alpha + 1);
    if (score > alpha && reduction > 0)
      score = scoreAfter(state, action, depth, ply, alpha, alpha + 1);
    if (score > alpha && score < beta) score = scoreAfter(state, action, depth, ply, alpha, beta);
    return score;
  }

  int tryMoves(const State& state, MoveQueue& queue, int depth, int ply, int alpha, int beta) {
    int best = -kWin;
    Action bestAction = 0;
    Bound bound = Bound::Upper;
    ActionList quietFailures;
    for (int tried = 0; !queue.empty(); ++tried) {
      const Action action = queue.pop();
      const bool quiet = rules_.urgency(state, action) == 0;
      // Near the leaves, the quiet moves that have failed most often elsewhere are not tried.
      if (quiet && ply > 0 && best > -kWinning && tried >= 3 + 2 * depth * depth) break;
      const int reduction = quiet ? lateReduction(depth, tried) : 0;
      const int score =
          tried == 0 ? scoreAfter(state, action, depth - 1, ply, alpha, beta)
                     : scoreChallenger(state, action, depth - 1, reduction, ply, alpha, beta);
      if (aborted_) return 0;

      if (score > best) {
        best = score;
        bestAction = action;
        if (ply == 0) rootBest_ = {action, score, Outlook::open()};
      }
      if (score >= beta) {
        bound = Bound::Lower;
        if (quiet) rememberRefutation(state, action, quietFailures, depth, ply);
        break;
      }
      if (score > alpha) {
        alpha = score;
        bound = Bound::Exact;
      }
      if (quiet) quietFailures.push(action);
    }
    table_.store(rules_.hash(state), bestAction, shiftedWin(best, ply), depth, bound);
    return best;
  }

  static int lateReduction(int depth, int tried) {
    if (depth < 3 || tried < 3) return 0;
    return std::min(depth - 2, 1 + (tried >= 6 ? 1 : 0) + (tried >= 12 ? depth / 6 : 0));
  }

  /// Quiescence search: plays out the captures, and lets each side choose to make none.
  int quiesce(const State& state, const ActionList& actions, int ply, int alpha, int beta) {
    int best = rules_.evaluate(state);
    if (best >= beta) return best;
    MoveQueue queue;
    for (const Action action : actions) {
      if (const int urgency = rules_.urgency(state, action); urgency > 0) {
        queue.push(action, urgency);
      }
    }
    if (queue.empty()) return best;
    const std::uint64_t outerEnd = quiescenceEnd_;
    quiescenceEnd_ = std::min(outerEnd, nodes_ + quiescenceNodes_);
    const bool triesAll = nodes_ < outerEnd;
    do {
      best = std::max(best, scoreAfter(state, queue.pop(), 0, ply, std::max(alpha, best), beta));
    } while (triesAll && !queue.empty() && best < beta);
    if (nodes_ >= quiescenceEnd_ && outerEnd == UINT64_MAX)
      quiescenceNodes_ = std::max(quiescenceNodes_ / 2, kLeastQuiescenceNodes);
    quiescenceEnd_ = outerEnd;
    return best;
  }

  int rankOf(const State& state, Action action, int ply, const TranspositionTable::Entry* known) {
    if (known != nullptr && known->action == action) return kTableRank;
    if (const int urgency = rules_.urgency(state, action); urgency > 0) {
      return kKillerRank + urgency;
    }
    return action == killers_[ply] ? kKillerRank : historyOf(state, action);
  }

  int& historyOf(const State& state, Action action) {
    return history_[static_cast<std::size_t>(state.mover) * actionCount_ + action];
  }

  void rememberRefutation(const State& state, Action refutation, const ActionList& failures,
                          int depth, int ply) {
    const int weight = std::min(16 * depth * depth, kHistoryLimit / 8);
    const auto nudge = [&](Action action, int towards) {
      int& history = historyOf(state, action);
      history += (towards - history) * weight / kHistoryLimit;
    };
    killers_[ply] = refutation;
    nudge(refutation, kHistoryLimit);
    for (const Action action : failures) nudge(action, -kHistoryLimit);
  }

  Rules rules_;
  bool looksAhead_;
  TranspositionTable table_;
  std::size_t actionCount_;
  /// The history and killer heuristics, which remember the quiet moves that have caused cut-offs.
  std::vector<int> history_;
  std::array<Action, kMaxPly> killers_{};

  /// The depth of the last iteration that was finished.
  int depth_ = 0;
  std::optional<ScoredMove> rootBest_;
  std::uint64_t nodes_ = 0;
  std::uint64_t quiescenceNodes_ = kQuiescenceNodes;
  /// The count of nodes after which the current quiescence search tries only one capture.
  std::uint64_t quiescenceEnd_ = UINT64_MAX;
  DeadlineWatch watch_{{}};
  std::uint64_t nodeLimit_ = 0;
  bool aborted_ = false;
};

}  // namespace

std::unique_ptr<Baseline> Baseline::create(const Game& game, std::size_t tableBytes) {
  return withSearchRules(game, [&]<class Rules>(const Rules& rules) -> std::unique_ptr<Baseline> {
    return std::make_unique<AlphaBeta<Rules>>(rules, game, tableBytes);
  });
}

}  // namespace btz
