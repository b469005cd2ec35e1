#pragma once

#include "core/define_game.h"
#include "games/pawn_heuristics.h"
#include "games/pawn_planes.h"

namespace btz {

/// On any board, so its functions are not static. It gives the tuned forms of the hot ones
/// (`IsTuned`), and is a header so that the baseline and the solvers can be compiled for it.
template <class Bits>
class Breakthrough {
 public:
  static constexpr bool kMoversView = true;

  struct State {
    Bits mine = 0, theirs = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  explicit Breakthrough(BoardSize size)
      : grid_(size), home_(grid_.rank(0)), goal_(grid_.rotated(home_)), heuristics_(grid_) {}

  static void describe(State& state, auto& fields) {
    fields.pieces('P', "pawn", state.mine, state.theirs);
  }

  [[nodiscard]] const Grid<Bits>& grid() const { return grid_; }

  [[nodiscard]] Result result(const State& state) const {
    if ((state.theirs & home_) != 0) return winFor(opponent(state.mover));
    return (state.mine & goal_) != 0 ? winFor(state.mover) : Result::Unfinished;
  }

  void legalActions(const State& state, ActionList& actions) const {
    list(isOver(state) ? Targets{} : targets(state), actions);
  }

  [[nodiscard]] int countActions(const State& state) const {
    const auto [left, straight, right] = targets(state);
    return isOver(state) ? 0 : count(left) + count(straight) + count(right);
  }

  /// The board is turned before the pawn is moved, so that a loop over one position's moves turns
  /// it only once.
  [[nodiscard]] State after(const State& state, Action action) const {
    const Bits from = bit<Bits>(grid_.size().rotated(action / kDirections));
    const Bits to = bit<Bits>(grid_.size().rotated(targetOf(action)));
    return {.mine = grid_.rotated(state.theirs) & ~to,
            .theirs = grid_.rotated(state.mine) ^ from ^ to,
            .mover = opponent(state.mover)};
  }

  Outlook survey(const State& state, ActionList& actions) const {
    actions.clear();
    if ((state.theirs & home_) != 0 || state.mine == 0) return Outlook::lossIn(0);
    if ((state.mine & goal_) != 0) return Outlook::winIn(0);

    const Targets moves = targets(state);
    const Bits reached = moves[0] | moves[1] | moves[2];
    const auto listOnto = [&](Bits squares) {
      list({moves[0] & squares, moves[1] & squares, moves[2] & squares}, actions);
    };
    if ((reached & goal_) != 0) {
      listOnto(goal_);
      return Outlook::winIn(1);
    }

    if (const Bits threats = state.theirs & grid_.shift(home_, 0, 1); threats != 0) {
      // Two enemy pawns one step from home cannot both be taken.
      if (moreThanOne(threats) || (reached & threats) == 0) return Outlook::lossIn(2);
      listOnto(threats);
      return Outlook::open();
    }

    // A pawn one step from the goal cannot be blocked, only taken.
    const Bits unguarded = grid_.shift(goal_, 0, -1) & ~attacksOf(grid_, state.theirs, -1).once;
    if ((reached & unguarded) != 0) {
      listOnto(unguarded);
      return Outlook::winIn(3);
    }

    list(moves, actions);
    return Outlook::open();
  }

  static auto derivedPlanes(auto& board, const auto& sets) {
    return pawnPlanes(board, sets[0], sets[1]);
  }

  static auto extraPlanes(auto& board, const auto& sets) {
    return extraPawnPlanes(board, sets[0], sets[1]);
  }

  [[nodiscard]] int evaluate(const State& state) const {
    return heuristics_.evaluate(state.mine, state.theirs);
  }

  [[nodiscard]] int urgency(const State& state, Action action) const {
    return heuristics_.urgency(state.theirs, targetOf(action));
  }

  static std::uint64_t hash(const State& state) {
    const auto fold = [](Bits128 bits) { return lowHalf(bits) ^ scramble(highHalf(bits)); };
    const std::uint64_t turn = scramble(2 + static_cast<unsigned>(state.mover));
    return scramble(scramble(turn ^ fold(state.mine)) ^ fold(state.theirs));
  }

 private:
  /// Left, straight and right, as in the spec.
  static constexpr int kDirections = 3;
  /// For each direction, the squares that a pawn can enter that way.
  using Targets = std::array<Bits, kDirections>;

  [[nodiscard]] bool isOver(const State& state) const {
    return ((state.theirs & home_) | (state.mine & goal_)) != 0;
  }

  [[nodiscard]] int stride(int direction) const { return grid_.size().width + direction - 1; }

  [[nodiscard]] Square targetOf(Action action) const {
    return action / kDirections + stride(action % kDirections);
  }

  [[nodiscard]] Targets targets(const State& state) const {
    return {grid_.shift(state.mine, -1, 1) & ~state.mine,
            grid_.shift(state.mine, 0, 1) & ~(state.mine | state.theirs),
            grid_.shift(state.mine, 1, 1) & ~state.mine};
  }

  void list(const Targets& moves, ActionList& actions) const {
    std::size_t size = 0;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int offset = direction - stride(direction) * kDirections;
      forEachSquare(moves[direction], [&](Square to) {
        actions[size++] = static_cast<Action>(to * kDirections + offset);
      });
    }
    actions.resize(size);
  }

  Grid<Bits> grid_;
  Bits home_;
  Bits goal_;
  PawnHeuristics<Bits> heuristics_;
};

}  // namespace btz
