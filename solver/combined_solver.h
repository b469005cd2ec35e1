#pragma once

#include "solver/distance_search.h"
#include "solver/solution.h"

namespace btz {

/// A `Solver` and a `DistanceSearch`, taking turns. The first goes depth first, and alone could
/// spend hours on a likely move while another wins in three.
class CombinedSolver {
 public:
  struct MainLine {
    /// Open if the deadline came first.
    Verdict verdict = Verdict::Open;
    /// The moves to the end of the game, or as far as the deadline allows. A win or a draw always
    /// has its first move.
    std::vector<Action> actions;
    /// The quickest win against the longest defence.
    bool quickest = false;
  };

  CombinedSolver(Game game, Solver::Options options);

  MainLine mainLine(const Position& position, const Deadline& deadline);

  /// Nothing if the deadline came first.
  std::optional<BestMoves> bestMoves(const Position& position, const Deadline& deadline);

  // Any thread may ask these. See `Solver`.
  [[nodiscard]] std::uint64_t positions() const { return solver_->positions() + measured_; }
  [[nodiscard]] std::string progress() const { return solver_->progress(); }

 private:
  struct Proof : Solver::Proof {
    /// Decided if it was the distance search that found it.
    Outlook distance = Outlook::open();
  };

  Proof prove(const Position& position, const Deadline& deadline);
  /// Looks for a short win within `shortPositions`, and then for any win within `longPositions`.
  Outlook measure(const Position& position, std::uint64_t shortPositions,
                  std::uint64_t longPositions, const Deadline& deadline);

  Game game_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<DistanceSearch> distances_;
  std::atomic<std::uint64_t> measured_ = 0;
};

}  // namespace btz
