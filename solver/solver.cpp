#include "solver/solver.h"

#include <functional>

#include <fmt/format.h>

#include "base/text.h"
#include "base/thread_pool.h"
#include "solver/position_keys.h"
#include "solver/prover.h"

namespace btz {
namespace {

class ParallelSolver final : public Solver {
 public:
  ParallelSolver(Game game, const Options& options)
      : game_(std::move(game)), guide_(options.guide), pool_(options.threads) {
    withSearchRules(game_, [&](const auto& rules) { addProversFor(rules, options.tableBytes); });
  }

  Proof prove(const Position& position, const Limits& limits) override {
    if (game_.isOver(position)) return {.verdict = game_.outlook(position).verdict};
    // First ask whether the mover can win, and if it cannot, whether it can avoid losing.
    const Proof win = proveWith(opponent(position.mover), position, limits);
    if (win.verdict != Verdict::Loss || !game_.spec().mayDraw) return win;
    Proof draw = proveWith(position.mover, position, limits);
    if (draw.verdict == Verdict::Win) draw.verdict = Verdict::Draw;
    return draw;
  }

  [[nodiscard]] std::uint64_t positions() const override {
    std::uint64_t sum = 0;
    for (const auto& prover : provers_) sum += prover->status.positions;
    return sum;
  }

  [[nodiscard]] std::string progress() const override {
    std::vector<std::string> plies;
    for (const auto& [tried, moves] : provers_[firstProver_]->status.plies) {
      plies.push_back(fmt::format("{}/{}", tried.load(), moves.load()));
    }
    return joined(plies, " ");
  }

 private:
  Proof proveWith(Side drawsWonBy, const Position& position, const Limits& limits) {
    firstProver_ = game_.spec().mayDraw && drawsWonBy == Side::Black ? pool_.size() : 0;
    for (std::uint64_t left = limits.positions;;) {
      const std::uint64_t room = growTable_(positions(), limits.deadline);
      const std::uint64_t round = std::min(left, std::max<std::uint64_t>(room / pool_.size(), 1));
      const Proof proof = proveOnAllThreads(position, {round, limits.deadline});
      left -= round;
      if (proof.verdict != Verdict::Open || left == 0 || limits.deadline.reached()) return proof;
    }
  }

  Proof proveOnAllThreads(const Position& position, const Limits& limits) {
    Proof first;
    std::atomic<bool> done = false;
    pool_.run([&](int thread) {
      const Proof proof = provers_[firstProver_ + thread]->prove(position, limits, done);
      if (proof.verdict != Verdict::Open && !done.exchange(true)) first = proof;
    });
    return first;
  }

  template <class Bits>
  void addProversFor(const Breakthrough<Bits>& rules, std::size_t tableBytes) {
    if constexpr (std::same_as<Bits, Bits64>) {
      if (2 * rules.grid().size().squares() <= ProofTable<1>::kKeyBitsInFirstWord) {
        addProvers<PawnKeys<Bits, true>>(std::vector{rules}, tableBytes);
        return;
      }
    }
    addProvers<PawnKeys<Bits>>(std::vector{rules}, tableBytes);
  }

  void addProversFor(const AnyRules& rules, std::size_t tableBytes) {
    std::vector variants{rules};
    if (game_.spec().mayDraw)
      variants = {rules.withDrawsWonBy(Side::White), rules.withDrawsWonBy(Side::Black)};
    if (FieldKeys<2>::fit(rules.rules())) {
      addProvers<FieldKeys<2>>(variants, tableBytes);
    } else if (FieldKeys<4>::fit(rules.rules())) {
      addProvers<FieldKeys<4>>(variants, tableBytes);
    } else if (FieldKeys<6>::fit(rules.rules())) {
      addProvers<FieldKeys<6>>(variants, tableBytes);
    } else {
      addProvers<FieldKeys<sizeof(Position) / sizeof(Bits64)>>(variants, tableBytes);
    }
  }

  template <class Keys, class Rules>
  void addProvers(const std::vector<Rules>& variants, std::size_t tableBytes) {
    const auto table = std::make_shared<typename Keys::ProofTable>(tableBytes);
    growTable_ = std::bind_front(&Keys::ProofTable::growFor, table);
    for (const Rules& rules : variants) {
      for (int thread = 0; thread < pool_.size(); ++thread) {
        provers_.push_back(std::make_unique<Prover<Rules, Keys>>(
            rules, *table, pool_.size() > 1 ? &busy_ : nullptr, guide_.get()));
      }
    }
  }

  Game game_;
  std::shared_ptr<const Net> guide_;
  /// Owns the provers' table, whose type depends on the game.
  std::function<std::uint64_t(std::uint64_t, const Deadline&)> growTable_;
  BusyPositions busy_;
  /// One for each thread. With draws there are two sets: draws count for White, and then for Black.
  std::vector<std::unique_ptr<AnyProver>> provers_;
  /// The index of the first prover of the set that is at work.
  std::atomic<int> firstProver_ = 0;
  ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Solver> Solver::create(const Game& game, const Options& options) {
  return std::make_unique<ParallelSolver>(game, options);
}

}  // namespace btz
