#pragma once

#include <functional>
#include <vector>

#include "base/clock.h"
#include "base/thread_pool.h"
#include "core/evaluator.h"
#include "core/game.h"
#include "solver/solution.h"

namespace btz {

/// Shares, from 0 to 1.
struct Accuracy {
  /// How often the move keeps the result, among the won or drawn positions where a move can spoil
  /// it.
  double keepsWin = 0;
  /// How often the value's sign names the winner, among the positions that are not drawn.
  double rightSign = 0;
};

/// Solved positions, to measure a net against the truth. They come from games of the baseline
/// with some random moves, so they are the same for every net, and the rules' own look ahead
/// decides none.
class SolvedTestSet {
 public:
  /// Up to `count` different ones, each proven within `effort` positions. There are fewer if the
  /// board has no more, or the deadline comes first.
  SolvedTestSet(Game game, int count, std::uint64_t effort, std::uint64_t seed, ThreadPool& pool,
                const Deadline& deadline = {});

  [[nodiscard]] std::size_t size() const { return cases_.size(); }
  /// The number of won or drawn positions in which a move can spoil the result.
  [[nodiscard]] std::size_t spoilableWins() const;

  /// What guessing would get: any move that is worth trying, and always the commoner result.
  [[nodiscard]] Accuracy byChance() const;
  [[nodiscard]] Accuracy withoutSearch(const Net& net) const;
  [[nodiscard]] Accuracy withSearch(const Net& net, std::uint32_t nodes) const;

  struct Case {
    Position position;
    std::vector<Action> worthTrying;
    BestMoves best;

    /// It is not lost, but one of the moves that are worth trying gives its result away.
    [[nodiscard]] bool hasMistake() const {
      return !best.actions.empty() && best.actions.size() < worthTrying.size();
    }
  };
  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }

 private:
  struct Answer {
    Action action;
    Value value;
  };

  [[nodiscard]] std::size_t countOf(Verdict verdict) const;
  [[nodiscard]] Accuracy accuracyOf(const std::function<Answer(const Case&)>& answer) const;

  Game game_;
  std::vector<Case> cases_;
};

}  // namespace btz
