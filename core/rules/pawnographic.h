#pragma once

#include "base/input_error.h"
#include "base/text.h"
#include "core/rules/leap_game.h"
#include "core/rules/pawn_planes.h"

namespace btz {

inline constexpr std::array<Leap, 4> kPawnographicLeaps{{{-1, 1}, {0, 1}, {1, 1}, {0, 2}}};

/// The square that a double step has just skipped is `marked`.
class Pawnographic : public LeapGame<Pawnographic, Bits64, kPawnographicLeaps> {
 public:
  static constexpr About kAbout{
      .name = "pawnographic",
      .title = "Pawnographic Chess",
      .credit = "named by Bill Taylor, 2003",
      .rules =
          "Get a pawn to the far rank, or leave the other side without a move, and you win.\n"
          "Pawns move as in chess: one square straight ahead, or two from where they began, and "
          "diagonally only to capture.\n"
          "A pawn that has just made a double step may be taken on the square that it skipped."};
  static constexpr int kRawPlanes = 3;

  constexpr Pawnographic() : LeapGame({.width = 8, .height = 8}, 0xff00) {}

  [[nodiscard]] constexpr Verdict result(const State& state) const {
    return raceResult(state, farRank());
  }

  [[nodiscard]] constexpr Movers movers(const State& state) const {
    const Bits64 empty = ~(state.mine | state.theirs);
    Movers moves = steppingOnto(state.theirs | state.marked, state.mine);
    moves[1] = state.mine & behind(empty);
    moves[3] = moves[1] & behind(behind(empty)) & grid().rank(1);
    return moves;
  }

  [[nodiscard]] constexpr Movers winningMovers(State state) const {
    state.mine &= behind(farRank());
    return movers(state);
  }

  [[nodiscard]] constexpr State after(const State& state, Action action) const {
    const Step move = stepOf(action);
    const auto to = bit<Bits64>(move.to);
    State next = moved(state, move);
    next.theirs &= ~behind(to & state.marked);
    next = passed(next);
    if (move.to - move.from == 2 * grid().size().width) next.marked = grid().rotated(behind(to));
    return next;
  }

  [[nodiscard]] static constexpr std::array<Bits64, kRawPlanes> rawPlanes(const State& state) {
    return {state.mine, state.theirs, state.marked};
  }

  /// The squares in front of the pawns on their own and the next files, where none is passed.
  template <class Algebra, class Plane>
  static constexpr Plane watched(Algebra& algebra, Plane pawns, int forward) {
    Plane squares = stepAhead(algebra, pawns, forward);
    for (int ranks = 2; ranks < 7; ++ranks) {
      squares = algebra.either(squares, algebra.shift(squares, 0, forward));
    }
    return squares;
  }

  /// Also where a pawn can be taken in passing, and the pawns that are attacked, blocked or passed.
  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    const BySide<Plane> pawns{raw[0], raw[1]};
    const BySide<Plane> attacks{attacksOf(algebra, raw[0], 1).once,
                                attacksOf(algebra, raw[1], -1).once};
    const BySide<Plane> ahead{algebra.shift(raw[0], 0, 1), algebra.shift(raw[1], 0, -1)};
    const BySide<Plane> unwatched{algebra.complement(watched(algebra, raw[0], 1)),
                                  algebra.complement(watched(algebra, raw[1], -1))};
    return std::array{raw[0],
                      raw[1],
                      algebra.both(raw[2], attacks.mine),
                      underFire(algebra, pawns, attacks),
                      underFire(algebra, pawns, ahead),
                      underFire(algebra, pawns, unwatched)};
  }

  [[nodiscard]] std::string fenFields(const State& state) const {
    return " - " +
           (state.marked == 0 ? "-" : grid().size().name(lowest(state.marked), state.mover));
  }

  std::size_t readFenFields(std::span<const std::string> fields, State& state) const {
    if (fields.size() < 2 || fields[0] != "-" || fields[1] == "-") return 0;
    const auto square = grid().size().named(lowerCase(fields[1]), state.mover);
    state.marked = square ? bit<Bits64>(*square) & grid().rank(5) : 0;
    if ((behind(state.marked) & state.theirs) == 0 ||
        (state.marked & (state.mine | state.theirs)) != 0) {
      throw InputError("no pawn can just have skipped {}", inQuotes(fields[1]));
    }
    return 2;
  }

 private:
  [[nodiscard]] constexpr Bits64 behind(Bits64 squares) const {
    return grid().shift(squares, 0, -1);
  }
};

}  // namespace btz
