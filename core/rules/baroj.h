#pragma once

#include "base/input_error.h"
#include "base/text.h"
#include "core/rules/leap_game.h"
#include "core/rules/shapes.h"

namespace btz {

/// Two squares straight ahead is a step or a jump, by what is there. The two straight leaps also
/// leave the board.
inline constexpr std::array<Leap, 9> kBarojLeaps{
    {{-1, 1}, {0, 1}, {1, 1}, {-2, 2}, {0, 2}, {2, 2}, {-2, 0}, {2, 0}, {0, -2}}};

/// Once a piece has left the board, the square on the edge where it did so is `marked`.
class Baroj : public LeapGame<Baroj, Bits64, kBarojLeaps> {
 public:
  static constexpr About kAbout{
      .name = "baroj",
      .title = "Baroj",
      .credit = "2020",
      .rules =
          "Move a piece off the board over the far edge, and you win.\n"
          "A piece moves one or two squares in a line, forward or diagonally forward, over empty "
          "squares only.\n"
          "It captures by jumping over a friend next to it onto an enemy right behind: forward, "
          "backward or sideways, but not diagonally.",
      .piece = "piece",
      .victory = "left the board over the far edge",
      .specialMove = "Leave the board"};

  constexpr Baroj() : LeapGame({.width = 8, .height = 8}, 0xa5bdff) {}

  [[nodiscard]] static constexpr Verdict result(const State& state) {
    return state.marked != 0 ? Verdict::Loss : Verdict::Open;
  }

  [[nodiscard]] constexpr Movers movers(const State& state) const {
    const Bits64 empty = ~(state.mine | state.theirs);
    const auto before = [&](Bits64 squares, int files, int ranks) {
      return grid().shift(squares, -files, -ranks);
    };
    const auto jumpers = [&](int files, int ranks) {
      return state.mine & before(state.mine & before(state.theirs, files, ranks), files, ranks);
    };
    Movers moves = winningMovers(state);
    for (int files = -1; files <= 1; ++files) {
      moves[1 + files] |= state.mine & before(empty, files, 1);
      moves[4 + files] |= state.mine & before(empty & before(empty, files, 1), files, 1);
    }
    moves[4] |= jumpers(0, 1);
    moves[6] = jumpers(-1, 0);
    moves[7] = jumpers(1, 0);
    moves[8] = jumpers(0, -1);
    return moves;
  }

  [[nodiscard]] constexpr Movers winningMovers(const State& state) const {
    const Bits64 gaps = farRank() & ~(state.mine | state.theirs);
    // A diagonal through a corner leaves by the side.
    const Bits64 innerGaps = gaps & ~(bit<Bits64>(56) | bit<Bits64>(63));
    Movers moves{};
    moves[1] = state.mine & farRank();
    moves[4] = state.mine & grid().shift(gaps | widened(grid(), innerGaps), 0, -1);
    return moves;
  }

  [[nodiscard]] constexpr State after(State state, Action action) const {
    const Step move = stepOf(action);
    if (grid().size().contains(move.to)) return passed(moved(state, move));
    state.mine ^= bit<Bits64>(move.from);
    State next = passed(state);
    next.marked = grid().rotated(bit<Bits64>(move.to - grid().size().width));
    return next;
  }

  [[nodiscard]] constexpr std::optional<Step> step(Action action) const {
    const Step move = stepOf(action);
    const bool leaves = move.to / 8 == 8 && move.to % 8 == move.from % 8;
    return leaves ? move : LeapGame::step(action);
  }

  /// The squares on which these pieces could capture.
  template <class Algebra, class Plane>
  static constexpr Plane attackedBy(Algebra& algebra, Plane pieces) {
    const auto landings = [&](int files, int ranks) {
      return algebra.shift(algebra.both(pieces, algebra.shift(pieces, files, ranks)), files, ranks);
    };
    const Plane left = landings(-1, 0);
    const Plane sideways = algebra.either(left, landings(1, 0));
    const Plane up = algebra.either(sideways, landings(0, 1));
    return algebra.either(up, landings(0, -1));
  }

  /// Also the pieces that are attacked, and the empty squares that each side attacks.
  template <class Algebra, class Plane>
  static constexpr auto inputPlanes(Algebra& algebra, const std::array<Plane, kRawPlanes>& raw) {
    const BySide<Plane> attacks{attackedBy(algebra, raw[0]), attackedBy(algebra, raw[1])};
    const Plane occupied = algebra.either(raw[0], raw[1]);
    return std::array{raw[0], raw[1], underFire(algebra, BySide<Plane>{raw[0], raw[1]}, attacks),
                      without(algebra, attacks.mine, occupied),
                      without(algebra, attacks.theirs, occupied)};
  }

  /// A finished game names where the winner left the board, as the move did: e9 or e0.
  [[nodiscard]] std::string fenFields(const State& state) const {
    if (state.marked == 0) return {};
    return ' ' + grid().size().name(lowest(state.marked) - 8, state.mover);
  }

  std::size_t readFenFields(std::span<const std::string> fields, State& state) const {
    const auto exit = fields.empty()
                          ? std::nullopt
                          : grid().size().namedOrBeyond(lowerCase(fields[0]), state.mover);
    if (!exit) return 0;
    if (*exit >= 0) {
      throw InputError("{} cannot have left the board at {}", nameOf(opponent(state.mover)),
                       inQuotes(fields[0]));
    }
    state.marked = bit<Bits64>(*exit + 8);
    return 1;
  }
};

}  // namespace btz
