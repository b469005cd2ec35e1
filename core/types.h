// The vocabulary that the whole program shares.
//
// Everything is seen by the side to move. In a game whose sides face each other, that side plays up
// the board: for Black the board is turned half a circle. A net therefore learns both
// colours at once.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "base/fixed_list.h"

namespace btz {

enum class Side : std::uint8_t { White, Black };

constexpr Side opponent(Side side) { return side == Side::White ? Side::Black : Side::White; }

constexpr const char* nameOf(Side side) { return side == Side::White ? "White" : "Black"; }

/// How a game stands.
enum class Result : std::uint8_t { Unfinished, WhiteWins, BlackWins, Draw };

constexpr Result winFor(Side side) {
  return side == Side::White ? Result::WhiteWins : Result::BlackWins;
}

constexpr std::optional<Side> winnerOf(Result result) {
  if (result == Result::Unfinished || result == Result::Draw) return std::nullopt;
  return result == Result::WhiteWins ? Side::White : Side::Black;
}

/// rank * width + file, counted from the near left corner.
using Square = int;
inline constexpr Square kNoSquare = -1;

/// A move as a small number, which is also its place in a net's policy.
using Action = std::uint16_t;

/// Every game numbers its actions below this.
inline constexpr int kMaxActions = 32'768;

/// With room to spare: the fullest 11x11 board has under 200.
inline constexpr int kMaxLegalActions = 256;
/// No built-in game lasts longer, and no search follows a longer line.
inline constexpr int kMaxGamePlies = 1280;

using ActionList = FixedList<Action, kMaxLegalActions>;

/// A move of any game. A piece that is placed comes from `kNoSquare`; a pass also goes there.
struct Move {
  Square from = kNoSquare;
  Square to = kNoSquare;
  /// The capital letter of the piece that is placed or promoted to, where there is a choice.
  char piece = 0;

  bool operator==(const Move&) const = default;
};

/// An expected result from -1 (a loss) to 1 (a win), for the side that `Viewer` names.
template <class Viewer>
class ValueFor {
 public:
  ValueFor() = default;
  explicit constexpr ValueFor(float expected) : expected_(expected) {}

  [[nodiscard]] constexpr float expected() const { return expected_; }

  [[nodiscard]] constexpr float chanceToWin() const { return (expected_ + 1) / 2; }

  /// The value that lies `share` of the way from this one to `other`.
  [[nodiscard]] constexpr ValueFor towards(ValueFor other, float share) const {
    return ValueFor(expected_ + (other.expected_ - expected_) * share);
  }

  auto operator<=>(const ValueFor&) const = default;

 private:
  float expected_;
};

/// For the side to move. Turns need not alternate, so a value is never negated to pass it from one
/// position to another: it travels as a WhiteValue.
using Value = ValueFor<struct MoverView>;
using WhiteValue = ValueFor<struct WhiteView>;

constexpr WhiteValue forWhite(Value value, Side mover) {
  return WhiteValue(mover == Side::White ? value.expected() : -value.expected());
}

constexpr Value forMover(WhiteValue value, Side mover) {
  return Value(mover == Side::White ? value.expected() : -value.expected());
}

constexpr WhiteValue valueOf(Result result) {
  const std::optional<Side> winner = winnerOf(result);
  return winner ? forWhite(Value(1), *winner) : WhiteValue(0);
}

enum class Verdict : std::int8_t { Loss = -1, Open = 0, Win = 1, Draw = 2 };

/// 1 for a win, -1 for a loss, and otherwise 0.
constexpr int signOf(Verdict verdict) {
  return verdict == Verdict::Draw ? 0 : static_cast<int>(verdict);
}

/// The verdict of `mover`, as `viewer` sees it.
constexpr Verdict seenBy(Side viewer, Verdict verdict, Side mover) {
  return viewer == mover || signOf(verdict) == 0 ? verdict : static_cast<Verdict>(-signOf(verdict));
}

constexpr Verdict verdictOf(Result result, Side mover) {
  if (result == Result::Unfinished) return Verdict::Open;
  if (result == Result::Draw) return Verdict::Draw;
  return result == winFor(mover) ? Verdict::Win : Verdict::Loss;
}

constexpr Result resultOf(Verdict verdict, Side mover) {
  if (signOf(verdict) == 0) return verdict == Verdict::Open ? Result::Unfinished : Result::Draw;
  return winFor(verdict == Verdict::Win ? mover : opponent(mover));
}

/// What is proven about a position, for the side to move: a result and its length, or nothing.
struct Outlook {
  Verdict verdict;
  /// The winner needs no more than this. It is 0 only in a finished game.
  std::uint8_t plies;

  static constexpr Outlook open() { return {.verdict = Verdict::Open, .plies = 0}; }
  static constexpr Outlook winIn(std::uint8_t plies) {
    return {.verdict = Verdict::Win, .plies = plies};
  }
  static constexpr Outlook lossIn(std::uint8_t plies) {
    return {.verdict = Verdict::Loss, .plies = plies};
  }

  [[nodiscard]] constexpr bool decided() const { return verdict != Verdict::Open; }
  [[nodiscard]] constexpr bool won() const { return verdict == Verdict::Win; }
  [[nodiscard]] constexpr bool lost() const { return verdict == Verdict::Loss; }
  [[nodiscard]] constexpr bool drawn() const { return verdict == Verdict::Draw; }
  [[nodiscard]] constexpr Value value() const { return Value(static_cast<float>(signOf(verdict))); }

  /// As players count: "wins in 3".
  [[nodiscard]] constexpr int winnersMoves() const { return (plies + 1) / 2; }

  /// Higher is better for the mover: quick wins first, and slow losses before quick ones. A draw
  /// ranks with what is open.
  [[nodiscard]] constexpr int merit() const { return signOf(verdict) * (256 - plies); }

  /// This outlook of `mover`, as `earlierMover` saw it one ply before.
  [[nodiscard]] constexpr Outlook onePlyEarlier(Side mover, Side earlierMover) const {
    if (!decided()) return *this;
    const auto later = static_cast<std::uint8_t>(plies == UINT8_MAX ? plies : plies + 1);
    return {.verdict = seenBy(earlierMover, verdict, mover), .plies = later};
  }

  bool operator==(const Outlook&) const = default;
};

}  // namespace btz
