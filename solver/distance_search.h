#pragma once

#include <memory>
#include <vector>

#include "solver/solver.h"

namespace btz {

/// Finds the quickest win against the longest defence, by iterative deepening over every move that
/// could matter. It is as exact as a `Solver`, but its cost rises steeply with the length of the
/// win.
class DistanceSearch {
 public:
  static std::unique_ptr<DistanceSearch> create(const Game& game, std::size_t tableBytes);
  virtual ~DistanceSearch() = default;

  /// The result and its exact length, if that is at most `mostPlies`; open if it is more, or if a
  /// limit came first. It builds on what earlier calls have found.
  virtual Outlook measure(const Position& position, int mostPlies,
                          const Solver::Limits& limits) = 0;

  /// The moves to the end of a game that `measure` has decided, or as many as the deadline allows.
  /// A win always has its first move.
  virtual std::vector<Action> line(const Position& position, Outlook measured,
                                   const Deadline& deadline) = 0;

  /// All that it has looked at so far, repeats included.
  [[nodiscard]] virtual std::uint64_t positions() const = 0;
};

}  // namespace btz
