#pragma once

#include <array>

#include "core/rules/leap_game.h"

namespace btz {

/// Heuristics that judge each side alike. `Standing` gives `of(rules, state)`, the worth of the
/// mover's pieces, and may give `urgency(rules, state, step)` in place of "captures first".
template <class Rules, class Standing>
class Balance {
 public:
  using State = Rules::State;

  explicit Balance(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] int evaluate(const State& state) const {
    return Standing::kTempo + Standing::of(rules_, state) -
           Standing::of(rules_, rules_.passed(state));
  }

  [[nodiscard]] int urgency(const State& state, Action action) const {
    const Step move = rules_.stepOf(action);
    if constexpr (requires { Standing::urgency(rules_, state, move); }) {
      return Standing::urgency(rules_, state, move);
    } else {
      // The nearer an enemy is to home, the more it needs taking.
      const int nearness = rules_.grid().size().squares() - move.to;
      return nearness > 0 && (state.theirs & bit<typename Rules::Word>(move.to)) != 0 ? nearness
                                                                                      : 0;
    }
  }

 private:
  Rules rules_;
};

/// Adds up the pieces of a board with eight ranks, each by the worth of its rank.
inline int worthByRank(const Grid<Bits64>& grid, Bits64 pieces, const std::array<int, 8>& worths) {
  int sum = 0;
  for (int rank = 0; rank < 8; ++rank) sum += worths[rank] * count(pieces & grid.rank(rank));
  return sum;
}

/// The rank of the foremost of these pieces, counted from 1; 0 if there is none.
inline int foremostRank(const Grid<Bits64>& grid, Bits64 pieces) {
  return (64 - std::countl_zero(pieces) + grid.size().width - 1) / grid.size().width;
}

}  // namespace btz
