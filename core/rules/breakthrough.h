#pragma once

#include <span>
#include <string>

#include "core/rules/pawn_board.h"
#include "core/rules/pawn_planes.h"

namespace btz {

template <class Bits>
class Breakthrough : public PawnBoard<Bits> {
  using Board = PawnBoard<Bits>;

 public:
  using Board::Board, Board::grid, Board::list, Board::targets;
  using State = Board::State;

  static constexpr About kAbout{
      .name = "breakthrough",
      .title = "Breakthrough",
      .credit = "Dan Troyka, 2000",
      .rules =
          "Get one pawn to the far side of the board, or take all of the other side's, and you "
          "win.\n"
          "A pawn goes one square forward, straight or diagonally, to an empty square.\n"
          "It takes only diagonally, and never has to. A pawn straight ahead just blocks it."};
  static constexpr int kRawPlanes = 2;

  [[nodiscard]] constexpr bool goalReached(const State& state) const {
    return ((state.theirs & homeRank()) | (state.mine & farRank())) != 0;
  }

  constexpr void legalActions(const State& state, ActionList& actions) const {
    list(targets(state, goalReached(state) ? 0 : state.mine), actions);
  }

  [[nodiscard]] constexpr int countActions(const State& state) const {
    return goalReached(state) ? 0 : targets(state, state.mine).moves();
  }

  [[nodiscard]] constexpr State after(const State& state, Action action) const {
    return this->handOver(state, action);
  }

  constexpr Outlook survey(const State& state, ActionList& actions) const {
    actions.clear();
    if ((state.theirs & homeRank()) != 0 || state.mine == 0) return Outlook::lossIn(0);
    if ((state.mine & farRank()) != 0) return Outlook::winIn(0);

    const auto moves = targets(state, state.mine);
    if ((moves.any() & farRank()) != 0) {
      list(moves.within(farRank()), actions);
      return Outlook::winIn(1);
    }

    if (const Bits threats = state.theirs & grid().shift(homeRank(), 0, 1); threats != 0) {
      // Two enemy pawns one step from home cannot both be taken.
      if (moreThanOne(threats) || (moves.any() & threats) == 0) return Outlook::lossIn(2);
      list(moves.within(threats), actions);
      return Outlook::open();
    }

    // A pawn one step from the goal cannot be blocked, only taken.
    const Bits unguarded =
        grid().shift(farRank(), 0, -1) & ~attacksOf(grid(), state.theirs, -1).once;
    if ((moves.any() & unguarded) != 0) {
      list(moves.within(unguarded), actions);
      return Outlook::winIn(3);
    }

    list(moves, actions);
    return Outlook::open();
  }

  [[nodiscard]] constexpr std::array<Bits, kRawPlanes> rawPlanes(const State& state) const {
    return {state.mine, state.theirs};
  }

  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    return pawnPlanes(algebra, raw[0], raw[1]);
  }

  static std::string fenFields(const State& /*state*/) { return {}; }
  static std::size_t readFenFields(std::span<const std::string> /*fields*/, State& /*state*/) {
    return 0;
  }

 private:
  using Board::farRank, Board::homeRank;
};

}  // namespace btz
