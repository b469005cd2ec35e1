#pragma once

#include <array>
#include <concepts>

#include "base/random.h"
#include "core/bitboard.h"

namespace btz {

/// A position of any game, as the side to move sees it. The game's `PositionField`s say what each
/// entry means; those that it does not use are zero. The inner loops of the built-in games use
/// their rules' own, narrower, `State`.
struct Position {
  static constexpr int kMaxSets = 12;
  static constexpr int kMaxCounters = 15;

  /// The first two are the mover's and the opponent's pieces of the first kind.
  std::array<Bits128, kMaxSets> sets{};
  std::array<std::uint8_t, kMaxCounters> counters{};
  Side mover = Side::White;

  template <class State>
  static constexpr Position of(const State& state) {
    Position position;
    position.assign(state);
    return position;
  }

  /// For a position that is new or of the same game. Unlike `of`, it does not clear the unused
  /// entries again, which a search would notice.
  template <class State>
  constexpr void assign(const State& state) {
    if constexpr (std::same_as<State, Position>) {
      *this = state;
    } else {
      sets[0] = state.mine;
      sets[1] = state.theirs;
      sets[2] = state.marked;
      counters[0] = state.movesLeft;
      mover = state.mover;
    }
  }

  template <class State>
  [[nodiscard]] constexpr State as() const {
    if constexpr (std::same_as<State, Position>) {
      return *this;
    } else {
      using Bits = decltype(State::mine);
      return {.mine = static_cast<Bits>(sets[0]),
              .theirs = static_cast<Bits>(sets[1]),
              .marked = static_cast<Bits>(sets[2]),
              .mover = mover,
              .movesLeft = counters[0]};
    }
  }

  /// It need not agree with the hash of the same position as a `State`.
  [[nodiscard]] std::uint64_t hash() const;

  bool operator==(const Position&) const = default;
};

/// The `State` of the built-in games.
template <class Bits>
struct BasicPosition {
  Bits mine = 0;
  Bits theirs = 0;
  /// Squares with a meaning of the game's own, such as Dualthru's pawn that may not move.
  Bits marked = 0;
  Side mover = Side::White;
  /// Moves left in this turn, the next one included.
  std::uint8_t movesLeft = 1;

  [[nodiscard]] constexpr std::uint64_t hash() const {
    const auto fold = [](Bits128 bits) { return lowHalf(bits) ^ scramble(highHalf(bits)); };
    const std::uint64_t turn = 2U * movesLeft + static_cast<unsigned>(mover);
    // An odd factor loses no square, and a large one keeps the low squares apart from `turn`.
    const std::uint64_t state = fold(marked) * 0x9e3779b97f4a7c15 + turn;
    return scramble(scramble(scramble(state) ^ fold(mine)) ^ fold(theirs));
  }

  bool operator==(const BasicPosition&) const = default;
};

}  // namespace btz
