#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "alphabeta/heuristics.h"
#include "alphabeta/races.h"
#include "alphabeta/solver.h"

namespace btz {

/// The positions that some thread is working on. It goes by hashes, as it only steers the work.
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

/// One thread's depth-first search for a win or a loss. All threads start at the root and follow
/// the likeliest move; after that, each leaves for later the moves that another is trying.
template <GameRules Rules, class Keys>
class Prover {
 public:
  using State = Rules::State;
  using Table = Keys::Table;

  /// `busy` is null for a prover that works alone.
  Prover(const Rules& rules, Table& table, BusyPositions* busy, const Net* guide)
      : rules_(rules),
        glance_(glanceFor(rules)),
        heuristics_(heuristicsFor(rules)),
        table_(table),
        busy_(busy),
        guide_(guide != nullptr ? guide->evaluator(1) : nullptr) {}

  [[nodiscard]] const ProverStatus& status() const { return status_; }

  /// For an unfinished position. It also ends once `done` is raised.
  Solver::Proof prove(const State& root, const Solver::Limits& limits,
                      const std::atomic<bool>& done) {
    const std::uint64_t start = positions_;
    outOfLimits_ = [&] {
      return done || positions_ - start >= limits.positions || limits.cutoff.reached();
    };
    Solver::Proof proof;
    while (proof.verdict == Verdict::Open && !outOfLimits_()) {
      proof = search(root, Keys::of(rules_, root), 0);
    }
    status_.positions = positions_;
    if (proof.verdict == Verdict::Loss) proof.action = hardestDefence(root);
    return proof;
  }

 private:
  using Key = Table::Key;

  static constexpr std::uint64_t kPositionsBetweenLooks = 2000;

  struct Move {
    Action action;
    State next;
    Key key;
    float promise;
    bool putOff;
  };

  struct Frame {
    Key key;
    std::vector<Move> moves;
  };

  /// The verdict of the position after a move, for the side that made it.
  static Verdict forMaker(Verdict verdict, const State& state, const State& next) {
    if (verdict == Verdict::Open || next.mover == state.mover) return verdict;
    return verdict == Verdict::Win ? Verdict::Loss : Verdict::Win;
  }

  /// Open if it was called off.
  Solver::Proof search(const State& state, const Key& key, std::size_t ply) {
    if (calledOff(ply)) return {};
    if (ply == frames_.size()) frames_.emplace_back();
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

  /// Returns a move that is already known to win; or else lists those not known to lose.
  std::optional<Action> listOpenMoves(const State& state, std::vector<Move>& moves) {
    ActionList actions;
    rules_.survey(state, actions);
    moves.clear();
    for (const Action action : actions) {
      ++positions_;
      const State next = rules_.after(state, action);
      const Verdict verdict = forMaker(glance_.verdict(next), state, next);
      if (verdict == Verdict::Win) return action;
      if (verdict == Verdict::Loss) continue;
      moves.push_back({.action = action, .next = next, .key = Keys::of(rules_, next)});
      table_.prefetch(moves.back().key);
    }
    std::size_t open = 0;
    for (const Move& move : moves) {
      const Verdict verdict = forMaker(table_.find(move.key).verdict, state, move.next);
      if (verdict == Verdict::Win) return move.action;
      if (verdict == Verdict::Open) moves[open++] = move;
    }
    moves.resize(open);
    return std::nullopt;
  }

  void order(const State& state, std::vector<Move>& moves) {
    if (guide_) {
      request_.position = state.template as<Bits128>();
      request_.actions.clear();
      for (const Move& move : moves) request_.actions.push(move.action);
      guide_->evaluate(std::array{&request_});
      for (std::size_t index = 0; Move& move : moves) move.promise = request_.priors[index++];
    } else {
      for (Move& move : moves) {
        const auto worth = static_cast<float>(heuristics_.evaluate(move.next));
        move.promise = move.next.mover == state.mover ? worth : -worth;
      }
    }
    std::ranges::sort(moves, std::greater(), &Move::promise);
  }

  Solver::Proof tryMoves(const State& state, std::vector<Move>& moves, std::size_t ply) {
    for (std::size_t index = 0, count = moves.size(), tried = 0; index < moves.size(); ++index) {
      Move move = moves[index];
      const std::uint64_t hash = Table::hash(move.key);
      if (busy_ != nullptr && index > 0 && !move.putOff && busy_->contains(hash)) {
        move.putOff = true;
        moves.push_back(move);
        continue;
      }
      if (ply < status_.plies.size()) {
        status_.plies[ply].tried = ++tried;
        status_.plies[ply].moves = count;
      }
      Verdict verdict = index > 0 ? table_.find(move.key).verdict : Verdict::Open;
      if (verdict == Verdict::Open) {
        if (busy_ != nullptr) busy_->set(hash, true);
        verdict = search(move.next, move.key, ply + 1).verdict;
        if (busy_ != nullptr) busy_->set(hash, false);
      }
      // A search that was called off may have been settled by another thread.
      if (verdict == Verdict::Open) verdict = table_.find(move.key).verdict;
      if (verdict == Verdict::Open) return {};
      if (forMaker(verdict, state, move.next) == Verdict::Win) return {Verdict::Win, move.action};
    }
    return {.verdict = Verdict::Loss};
  }

  /// At a limit, or if another thread has settled a position on the way here.
  bool calledOff(std::size_t ply) {
    if (positions_ < nextLook_) return false;
    status_.positions = positions_;
    if (outOfLimits_()) return true;
    nextLook_ = positions_ + kPositionsBetweenLooks;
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
  decltype(glanceFor(std::declval<Rules>())) glance_;
  decltype(heuristicsFor(std::declval<Rules>())) heuristics_;
  Table& table_;
  BusyPositions* busy_;
  std::unique_ptr<Evaluator> guide_;
  EvalRequest request_;

  /// One for each ply. A deque leaves them where they are as it grows.
  std::deque<Frame> frames_;
  std::function<bool()> outOfLimits_;
  std::uint64_t positions_ = 0;
  std::uint64_t nextLook_ = 0;
  ProverStatus status_;
};

}  // namespace btz
