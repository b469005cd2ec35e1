#pragma once

#include <cstdint>
#include <string_view>

#include "core/types.h"

namespace btz {

/// One part of a game's positions. FEN, samples, a net's planes and the page all go by these.
struct PositionField {
  enum class Kind : std::uint8_t {
    /// Two sets: the mover's pieces of one kind, then the opponent's.
    Pieces,
    /// A set of things that belong to neither side.
    Obstacles,
    /// A set of one square, or of none.
    OneSquare,
    /// A set that only the game's own functions read.
    Hidden,
    Counter,
    /// Two counters: the mover's, then the opponent's.
    SideCounters,
  };

  Kind kind;
  std::string_view name;
  /// In FEN; for pieces, White's.
  char letter = 0;
  /// Of a counter.
  int most = 0;
  /// Its first entry in a position's sets or counters.
  int index = 0;

  [[nodiscard]] bool isOnBoard() const { return kind == Kind::Pieces || kind == Kind::Obstacles; }
  [[nodiscard]] bool isCounter() const {
    return kind == Kind::Counter || kind == Kind::SideCounters;
  }
  [[nodiscard]] int entries() const {
    return kind == Kind::Pieces || kind == Kind::SideCounters ? 2 : 1;
  }
  /// Where a position holds the `nth` of them, if White's is counted first.
  [[nodiscard]] int entryOf(int nth, Side mover) const {
    return index + (entries() == 2 && mover == Side::Black ? 1 - nth : nth);
  }
};

}  // namespace btz
