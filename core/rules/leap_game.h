#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include "core/grid.h"
#include "core/position.h"
#include "core/rules/about.h"

namespace btz {

/// How far one kind of move takes a piece.
struct Leap {
  int files;
  int ranks;

  bool operator==(const Leap&) const = default;
};

/// Most of `GameRules`, for a game in which turns alternate and each move is one of `kLeaps`.
/// `Rules` derives from it, and says:
///
///     Verdict result(state)         who has won by the game's own goal, if anyone
///     Movers movers(state)          the legal moves, while nobody has
///     Movers winningMovers(state)   those that are sure to win at once; it may miss some
template <class Rules, class Bits, const auto& kLeaps>
class LeapGame {
 public:
  using Word = Bits;
  using State = BasicPosition<Bits>;

  static constexpr int kActionsPerSquare = static_cast<int>(kLeaps.size());
  static constexpr int kRawPlanes = 2;

  /// For each leap, the pieces that can make it.
  using Movers = std::array<Bits, kActionsPerSquare>;

  [[nodiscard]] constexpr const Grid<Bits>& grid() const { return grid_; }
  [[nodiscard]] constexpr Bits cells() const { return cells_; }
  [[nodiscard]] constexpr State start() const {
    return {.mine = army_, .theirs = grid_.rotated(army_)};
  }

  [[nodiscard]] constexpr bool goalReached(const State& state) const {
    return rules().result(state) != Verdict::Open;
  }

  constexpr void legalActions(const State& state, ActionList& actions) const {
    list(goalReached(state) ? Movers{} : rules().movers(state), actions);
  }

  [[nodiscard]] constexpr int countActions(const State& state) const {
    if (goalReached(state)) return 0;
    int moves = 0;
    for (const Bits pieces : rules().movers(state)) moves += count(pieces);
    return moves;
  }

  constexpr Outlook survey(const State& state, ActionList& actions) const {
    actions.clear();
    if (const Verdict verdict = rules().result(state); verdict != Verdict::Open) {
      return {.verdict = verdict, .plies = 0};
    }
    if (const Movers winning = rules().winningMovers(state); any(winning)) {
      list(winning, actions);
      return Outlook::winIn(1);
    }
    list(rules().movers(state), actions);
    if (actions.empty()) return Outlook::lossIn(0);
    if (!winsAtOnce(rules().passed(state))) return Outlook::open();

    const auto loses = [&](Action action) { return winsAtOnce(rules().after(state, action)); };
    actions.resize(std::remove_if(actions.begin(), actions.end(), loses) - actions.begin());
    return actions.empty() ? Outlook::lossIn(2) : Outlook::open();
  }

  /// `step`, for an action that is known to be a move.
  [[nodiscard]] constexpr Step stepOf(Action action) const {
    const Square from = action / kActionsPerSquare;
    const Leap leap = kLeaps[action % kActionsPerSquare];
    return {.from = from, .to = from + leap.ranks * grid_.size().width + leap.files};
  }

  [[nodiscard]] constexpr std::optional<Step> step(Action action) const {
    const Step move = stepOf(action);
    const int file = move.from % grid_.size().width + kLeaps[action % kActionsPerSquare].files;
    const bool onBoard =
        file >= 0 && file < grid_.size().width && isCell(move.from) && isCell(move.to);
    return onBoard ? std::optional(move) : std::nullopt;
  }

  static constexpr Leap mirroredLeap(Leap leap) { return {-leap.files, leap.ranks}; }
  [[nodiscard]] constexpr Bits mirroredSquares(Bits squares) const {
    return grid_.mirrored(squares);
  }

  [[nodiscard]] constexpr Action mirrored(Action action) const {
    const Square from = action / kActionsPerSquare;
    if (!isCell(from)) return action;
    const Leap image = Rules::mirroredLeap(kLeaps[action % kActionsPerSquare]);
    return static_cast<Action>(lowest(rules().mirroredSquares(bit<Bits>(from))) *
                                   kActionsPerSquare +
                               (std::ranges::find(kLeaps, image) - kLeaps.begin()));
  }

  /// The same pieces, with the other side to move. A move is played by changing them, then this.
  [[nodiscard]] constexpr State passed(const State& state) const {
    return {.mine = grid_.rotated(state.theirs),
            .theirs = grid_.rotated(state.mine),
            .mover = opponent(state.mover)};
  }

  [[nodiscard]] constexpr std::array<Bits, 2> rawPlanes(const State& state) const {
    return {state.mine, state.theirs};
  }

  static std::string fenFields(const State& /*state*/) { return {}; }
  static std::size_t readFenFields(std::span<const std::string> /*fields*/, State& /*state*/) {
    return 0;
  }

 protected:
  [[nodiscard]] constexpr Bits farRank() const { return grid_.rank(grid_.size().height - 1); }

  /// The result of a race to opposite squares.
  [[nodiscard]] constexpr Verdict raceResult(const State& state, Bits goal) const {
    if ((state.theirs & grid_.rotated(goal)) != 0) return Verdict::Loss;
    return (state.mine & goal) != 0 ? Verdict::Win : Verdict::Open;
  }

  /// For the leaps that begin with the three forward steps: the pieces that reach `targets` so.
  [[nodiscard]] constexpr Movers steppingOnto(Bits targets, Bits pieces) const {
    return {pieces & grid_.shift(targets, 1, -1), pieces & grid_.shift(targets, 0, -1),
            pieces & grid_.shift(targets, -1, -1)};
  }

  /// With the piece moved, and whatever it lands on taken.
  [[nodiscard]] static constexpr State moved(State state, Step move) {
    state.mine ^= bit<Bits>(move.from) | bit<Bits>(move.to);
    state.theirs &= ~bit<Bits>(move.to);
    return state;
  }

 private:
  friend Rules;

  /// `army` is White's at the start.
  constexpr LeapGame(BoardSize size, Bits army, Bits cells = ~Bits{0})
      : grid_(size), army_(army), cells_(cells & grid_.all()) {}

  [[nodiscard]] constexpr const Rules& rules() const { return static_cast<const Rules&>(*this); }

  [[nodiscard]] constexpr bool isCell(Square square) const {
    return grid_.size().contains(square) && (cells_ & bit<Bits>(square)) != 0;
  }

  static constexpr bool any(const Movers& movers) {
    Bits pieces = 0;
    for (const Bits some : movers) pieces |= some;
    return pieces != 0;
  }

  [[nodiscard]] constexpr bool winsAtOnce(const State& state) const {
    const Verdict verdict = rules().result(state);
    return verdict == Verdict::Open ? any(rules().winningMovers(state)) : verdict == Verdict::Win;
  }

  static constexpr void list(const Movers& movers, ActionList& actions) {
    std::size_t size = 0;
    for (int kind = 0; kind < kActionsPerSquare; ++kind) {
      forEachSquare(movers[kind], [&](Square from) {
        actions[size++] = static_cast<Action>(from * kActionsPerSquare + kind);
      });
    }
    actions.resize(size);
  }

  Grid<Bits> grid_;
  Bits army_;
  Bits cells_;
};

}  // namespace btz
