#include "alphabeta/solver.h"

#include <fmt/format.h>

#include "alphabeta/position_keys.h"
#include "alphabeta/prover.h"
#include "base/text.h"
#include "base/thread_team.h"

namespace btz {
namespace {

template <GameRules Rules, class Keys>
class TeamSolver final : public Solver {
 public:
  TeamSolver(const Rules& rules, const Options& options)
      : rules_(rules), guide_(options.guide), table_(options.tableBytes), team_(options.threads) {
    for (int thread = 0; thread < options.threads; ++thread) {
      provers_.emplace_back(rules, table_, options.threads > 1 ? &busy_ : nullptr, guide_.get());
    }
  }

  Proof prove(const Position& position, const Limits& limits) override {
    const auto root = position.as<typename Rules::Word>();
    ActionList unused;
    if (rules_.countActions(root) == 0) return {.verdict = rules_.survey(root, unused).verdict};

    Proof first;
    std::atomic<bool> done = false;
    team_.run([&](int thread) {
      const Proof proof = provers_[thread].prove(root, limits, done);
      if (proof.verdict != Verdict::Open && !done.exchange(true)) first = proof;
    });
    return first;
  }

  [[nodiscard]] std::uint64_t positions() const override {
    std::uint64_t sum = 0;
    for (const auto& prover : provers_) sum += prover.status().positions;
    return sum;
  }

  [[nodiscard]] std::string progress() const override {
    std::vector<std::string> plies;
    for (const auto& [tried, moves] : provers_[0].status().plies) {
      plies.push_back(fmt::format("{}/{}", tried.load(), moves.load()));
    }
    return joined(plies, " ");
  }

 private:
  Rules rules_;
  std::shared_ptr<const Net> guide_;
  Keys::Table table_;
  BusyPositions busy_;
  std::deque<Prover<Rules, Keys>> provers_;
  ThreadTeam team_;
};

}  // namespace

std::unique_ptr<Solver> Solver::create(const Game& game, const Options& options) {
  return game.visit([&]<class Rules>(const Rules& rules) -> std::unique_ptr<Solver> {
    if constexpr (ShortKeys::kPossible<Rules>) {
      if (ShortKeys::fit(rules.grid().size())) {
        return std::make_unique<TeamSolver<Rules, ShortKeys>>(rules, options);
      }
    }
    return std::make_unique<TeamSolver<Rules, LongKeys<typename Rules::Word>>>(rules, options);
  });
}

}  // namespace btz
