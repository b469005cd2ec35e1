#pragma once

#include <span>
#include <string>
#include <tuple>

#include "base/input_error.h"
#include "base/text.h"
#include "core/rules/pawn_board.h"
#include "core/rules/pawn_planes.h"

namespace btz {

/// Each of a turn's two moves is an action of its own. The pawn that may not make the second is
/// `marked`.
class Dualthru : public PawnBoard<Bits64> {
 public:
  static constexpr About kAbout{
      .name = "dualthru",
      .title = "Dualthru",
      .credit = "Matteo Perlini, 2013",
      .rules =
          "Get two pawns to the far rank, and you win.\n"
          "A pawn goes one square forward, straight or diagonally, and takes only diagonally.\n"
          "After White's first move, a turn is two moves, by one pawn or two. A pawn that steps "
          "onto an attacked square cannot make the second. A side that cannot finish its turn "
          "loses.",
      .victory = "broke through with a second pawn"};
  static constexpr int kRawPlanes = 4;

  constexpr Dualthru() : PawnBoard({.width = 8, .height = 8}, 2) {}

  [[nodiscard]] constexpr bool goalReached(const State& state) const {
    return moreThanOne(state.theirs & homeRank()) || moreThanOne(state.mine & farRank());
  }

  constexpr void legalActions(const State& state, ActionList& actions) const {
    list(legalTargets(state), actions);
  }

  [[nodiscard]] constexpr int countActions(const State& state) const {
    return legalTargets(state).moves();
  }

  [[nodiscard]] constexpr State after(const State& state, Action action) const {
    if (state.movesLeft == 1) {
      State next = handOver(state, action);
      next.movesLeft = 2;
      return next;
    }
    const Step move = stepOf(action);
    const auto to = bit<Bits64>(move.to);
    return {.mine = state.mine ^ bit<Bits64>(move.from) ^ to,
            .theirs = state.theirs & ~to,
            .marked = to & attacksOf(grid(), state.theirs, -1).once,
            .mover = state.mover};
  }

  constexpr Outlook survey(const State& state, ActionList& actions) const {
    actions.clear();
    if (moreThanOne(state.theirs & homeRank())) return Outlook::lossIn(0);
    if (moreThanOne(state.mine & farRank())) return Outlook::winIn(0);

    const Targets moves = legalTargets(state);
    if ((state.mine & farRank()) != 0 && (moves.any() & farRank()) != 0) {
      list(moves.within(farRank()), actions);
      return Outlook::winIn(1);
    }
    list(moves, actions);
    return actions.empty() ? Outlook::lossIn(0) : Outlook::open();
  }

  [[nodiscard]] constexpr std::array<Bits64, kRawPlanes> rawPlanes(const State& state) const {
    return {state.mine, state.theirs, state.movesLeft == 2 ? grid().all() : 0, state.marked};
  }

  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    const auto [mine, theirs, twoMovesLeft, frozen] = raw;
    // The phase is shown on the mover's pawns: a plane of all ones would not be sparse.
    const Plane phase = algebra.both(mine, twoMovesLeft);
    return std::apply(
        [&, marks = frozen](auto... planes) { return std::array{planes..., phase, marks}; },
        pawnPlanes(algebra, mine, theirs));
  }

  [[nodiscard]] std::string fenFields(const State& state) const {
    return fmt::format(
        " {} {}", state.movesLeft,
        state.marked == 0 ? "-" : grid().size().name(lowest(state.marked), state.mover));
  }

  std::size_t readFenFields(std::span<const std::string> fields, State& state) const {
    if (fields.size() < 2 || (fields[0] != "1" && fields[0] != "2")) {
      throw InputError(
          "after the side to move must come the moves left in the turn (1 or 2), then the square "
          "of the pawn that may not move, or -");
    }
    state.movesLeft = fields[0] == "1" ? 1 : 2;
    if (fields[1] == "-") return 2;
    const auto square = grid().size().named(lowerCase(fields[1]), state.mover);
    if (!square || (state.mine & bit<Bits64>(*square)) == 0) {
      throw InputError("{} is no pawn of the side to move", inQuotes(fields[1]));
    }
    if (state.movesLeft == 2) throw InputError("every pawn may move at the start of a turn");
    state.marked = bit<Bits64>(*square);
    return 2;
  }

 private:
  [[nodiscard]] constexpr Targets legalTargets(const State& state) const {
    return targets(state, goalReached(state) ? 0 : state.mine & ~state.marked);
  }
};

}  // namespace btz
