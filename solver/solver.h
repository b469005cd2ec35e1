#pragma once

#include <cstdint>
#include <memory>

#include "base/clock.h"
#include "core/evaluator.h"
#include "core/game.h"

namespace btz {

/// Proves who wins, or that neither side can. Heuristics and nets only choose the order of its
/// work.
class Solver {
 public:
  struct Options {
    std::size_t tableBytes;
    int threads = 1;
    /// Orders the moves, in place of the baseline's evaluation.
    std::shared_ptr<const Net> guide = nullptr;
  };

  struct Limits {
    /// For each thread. A game with draws may take two searches of so many.
    std::uint64_t positions = UINT64_MAX;
    Deadline deadline = {};
  };

  struct Proof {
    /// Open if a limit came first.
    Verdict verdict = Verdict::Open;
    /// A move that wins or keeps the draw, or the defence that was hardest to refute. None in a
    /// finished game.
    std::optional<Action> action = std::nullopt;
  };

  static std::unique_ptr<Solver> create(const Game& game, const Options& options);
  virtual ~Solver() = default;

  /// Builds on what earlier calls have proven.
  virtual Proof prove(const Position& position, const Limits& limits) = 0;

  // Any thread may ask these.
  /// All that it has looked at so far, repeats included.
  [[nodiscard]] virtual std::uint64_t positions() const = 0;
  /// Which move of how many it is trying in each of the first plies: "3/13 1/12 7/15".
  [[nodiscard]] virtual std::string progress() const = 0;
};

}  // namespace btz
