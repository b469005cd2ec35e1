#pragma once

#include "alphabeta/heuristics/balance.h"
#include "core/rules/sidewinder.h"

namespace btz {

/// Every slide gives up ground for good, so pieces at the back, which see the most, are worth most.
struct SidewinderStanding {
  static constexpr int kTempo = 5;
  static constexpr int kPiece = 100;
  static constexpr int kReachedCell = 4;
  static constexpr int kDefended = 10;
  /// Only a piece in the corner can take an enemy on either edge that leads there.
  static constexpr int kKeeper = 50;

  template <class Rules>
  static int of(const Rules& rules, const typename Rules::State& state) {
    using Bits = Rules::Word;
    const Bits empty = rules.cells() & ~(state.mine | state.theirs);
    const Bits reach = Rules::reachOf(rules.grid(), state.mine, empty, 1);
    const Bits home = bit<Bits>(rules.grid().size().rotated(Rules::kGoal));
    return kPiece * count(state.mine) + kReachedCell * count(reach & empty) +
           kDefended * count(reach & state.mine) + kKeeper * count(state.mine & home);
  }
};

template <int kSide>
auto heuristicsFor(const Sidewinder<kSide>& rules) {
  return Balance<Sidewinder<kSide>, SidewinderStanding>(rules);
}

}  // namespace btz
