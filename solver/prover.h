#pragma once

#include <functional>
#include <vector>

#include "alphabeta/search_rules.h"
#include "base/input_error.h"
#include "core/conformance.h"
#include "solver/races.h"
#include "solver/solver.h"

namespace btz {

/// The positions that threads are working on. Hashes will do, as this only orders the work.
class BusyPositions {
 public:
  [[nodiscard]] bool contains(std::uint64_t hash) const {
    return hashes_[hash % hashes_.size()].load(std::memory_order_relaxed) == hash;
  }
  void set(std::uint64_t hash, bool busy) {
    hashes_[hash % hashes_.size()].store(busy ? hash : 0, std::memory_order_relaxed);
  }

 private:
  std::array<std::atomic<std::uint64_t>, 4096> hashes_{};
};

/// What a prover shows to other threads as it goes.
struct ProverStatus {
  struct Ply {
    std::atomic<std::size_t> tried;
    std::atomic<std::size_t> moves;
  };
  std::atomic<std::uint64_t> positions = 0;
  std::array<Ply, 6> plies{};
};

/// A `Prover` of any game, so that the threads around it are compiled once.
class AnyProver {
 public:
  virtual ~AnyProver() = default;

  /// The position must be unfinished. The search also ends once `done` is true.
  virtual Solver::Proof prove(const Position& position, const Solver::Limits& limits,
                              const std::atomic<bool>& done) = 0;

  ProverStatus status;
};

/// One thread's depth-first search for a win or a loss, by rules that have no draws. All threads
/// start at the root and follow the likeliest move; after that, each leaves for later the moves
/// that another is trying.
template <SearchRules Rules, class Keys>
class Prover final : public AnyProver {
 public:
  using State = Rules::State;

  /// `busy` is null for a prover that works alone.
  Prover(const Rules& rules, Keys::ProofTable& table, BusyPositions* busy, const Net* guide)
      : rules_(rules),
        lookAhead_(lookAheadFor(rules)),
        table_(table),
        busy_(busy),
        guide_(guide != nullptr ? guide->evaluator(1) : nullptr) {
    frames_.reserve(kLongestRandomGame);
  }

  Solver::Proof prove(const Position& position, const Solver::Limits& limits,
                      const std::atomic<bool>& done) override {
    const auto root = stateIn<Rules>(position);
    firstPosition_ = positions_;
    limits_ = limits;
    done_ = &done;
    Solver::Proof proof;
    while (proof.verdict == Verdict::Open && !outOfLimits()) {
      proof = search(root, Keys::of(rules_, root), 0);
    }
    status.positions = positions_;
    if (proof.verdict == Verdict::Loss) proof.action = hardestDefence(root);
    return proof;
  }

 private:
  using Key = Keys::Key;

  static constexpr std::uint64_t kPositionsBetweenChecks = 2000;

  struct Move {
    Action action;
    /// Not the whole position, which is quicker to make again than to sort.
    Side nextMover;
    Key key;
    float score;
    bool deferred;
  };

  struct Frame {
    Key key;
    std::vector<Move> moves;
  };

  /// The verdict is open if the search was aborted.
  Solver::Proof search(const State& state, const Key& key, std::size_t ply) {
    if (aborted(ply)) return {};
    if (ply == frames_.size()) addFrame();

    frames_[ply].key = key;
    std::vector<Move>& moves = frames_[ply].moves;
    const std::uint64_t start = positions_;

    Solver::Proof proof{.verdict = Verdict::Win, .action = listOpenMoves(state, moves)};
    if (!proof.action) {
      if (moves.size() > 1) order(state, moves);
      proof = tryMoves(state, moves, ply);
    }
    if (proof.verdict != Verdict::Open) table_.store(key, proof.verdict, positions_ - start);
    return proof;
  }

  /// A depth-first line can get very long in a game that only a counter ends.
  [[gnu::noinline]] void addFrame() {
    if (std::ssize(frames_) == kLongestRandomGame) {
      throw InputError(
          "a line of this game goes on for {} plies, which is the solver's limit; if a position "
          "can repeat, the game needs a counter that ends it",
          kLongestRandomGame);
    }
    frames_.emplace_back();
  }

  /// Returns a move that is already known to win; or else lists those not known to lose. This and
  /// `order` are not inlined, so that their large variables take no stack at every ply.
  [[gnu::noinline]] std::optional<Action> listOpenMoves(const State& state,
                                                        std::vector<Move>& moves) {
    ActionList actions;
    rules_.survey(state, actions);
    moves.clear();
    for (const Action action : actions) {
      ++positions_;
      const State next = rules_.after(state, action);
      const Verdict verdict = seenBy(state.mover, lookAhead_.verdict(next), next.mover);
      if (verdict == Verdict::Win) return action;
      if (verdict == Verdict::Loss) continue;
      moves.push_back({.action = action, .nextMover = next.mover, .key = Keys::of(rules_, next)});
      table_.prefetch(moves.back().key);
    }
    std::size_t open = 0;
    for (const Move& move : moves) {
      const Verdict verdict = seenBy(state.mover, table_.find(move.key).verdict, move.nextMover);
      if (verdict == Verdict::Win) return move.action;
      if (verdict == Verdict::Open) moves[open++] = move;
    }
    moves.resize(open);
    return std::nullopt;
  }

  [[gnu::noinline]] void order(const State& state, std::vector<Move>& moves) {
    if (guide_) {
      writeState<Rules>(state, request_.position);
      request_.actions.clear();
      for (const Move& move : moves) request_.actions.push(move.action);
      guide_->evaluate(std::array{&request_});
      for (std::size_t index = 0; Move& move : moves) move.score = request_.priors[index++];
    } else {
      for (Move& move : moves)
        move.score = static_cast<float>(evaluateMove(rules_, state, move.action));
    }
    std::ranges::sort(moves, std::greater(), &Move::score);
  }

  Solver::Proof tryMoves(const State& state, std::vector<Move>& moves, std::size_t ply) {
    for (std::size_t index = 0, count = moves.size(), tried = 0; index < moves.size(); ++index) {
      const Move& move = moves[index];
      const std::uint64_t hash = Keys::ProofTable::hash(move.key);
      if (busy_ != nullptr && index > 0 && !move.deferred && busy_->contains(hash)) {
        moves.push_back(move);
        moves.back().deferred = true;
        continue;
      }
      if (ply < status.plies.size()) {
        status.plies[ply].tried = ++tried;
        status.plies[ply].moves = count;
      }
      Verdict verdict = index > 0 ? table_.find(move.key).verdict : Verdict::Open;
      if (verdict == Verdict::Open) {
        if (busy_ != nullptr) busy_->set(hash, true);
        verdict = search(rules_.after(state, move.action), move.key, ply + 1).verdict;
        if (busy_ != nullptr) busy_->set(hash, false);
      }
      // A search that was aborted may have been settled by another thread.
      if (verdict == Verdict::Open) verdict = table_.find(move.key).verdict;
      if (verdict == Verdict::Open) return {};
      if (seenBy(state.mover, verdict, move.nextMover) == Verdict::Win)
        return {Verdict::Win, move.action};
    }
    return {.verdict = Verdict::Loss};
  }

  [[nodiscard]] bool outOfLimits() const {
    return *done_ || positions_ - firstPosition_ >= limits_.positions || limits_.deadline.reached();
  }

  /// True at a limit, or if another thread has settled a position earlier in this line.
  bool aborted(std::size_t ply) {
    if (positions_ < nextCheck_) return false;
    status.positions = positions_;
    if (outOfLimits()) return true;
    nextCheck_ = positions_ + kPositionsBetweenChecks;
    for (std::size_t above = 1; busy_ != nullptr && above < ply; ++above) {
      if (table_.find(frames_[above].key).verdict != Verdict::Open) return true;
    }
    return false;
  }

  Action hardestDefence(const State& state) {
    ActionList actions;
    rules_.legalActions(state, actions);
    return std::ranges::max(actions, {}, [&](Action action) {
      const State next = rules_.after(state, action);
      ActionList unused;
      const Outlook outlook = rules_.survey(next, unused).onePlyEarlier(next.mover, state.mover);
      return std::pair(table_.find(Keys::of(rules_, next)).effort, outlook.merit());
    });
  }

  Rules rules_;
  decltype(lookAheadFor(std::declval<Rules>())) lookAhead_;
  Keys::ProofTable& table_;
  BusyPositions* busy_;
  std::unique_ptr<Evaluator> guide_;
  EvalRequest request_;

  /// One for each ply that has been reached. Their room is reserved, so references stay valid.
  std::vector<Frame> frames_;
  std::uint64_t firstPosition_ = 0;
  Solver::Limits limits_;
  const std::atomic<bool>* done_ = nullptr;
  std::uint64_t positions_ = 0;
  std::uint64_t nextCheck_ = 0;
};

}  // namespace btz
