#pragma once

#include <array>
#include <cstring>

#include "base/random.h"
#include "core/bitboard.h"

namespace btz {

/// A position of any game, as the side to move sees it. The game's `PositionField`s say what each
/// entry means. Those that it does not use are zero, and a search never touches them, so their
/// number costs a small game nothing.
struct Position {
  static constexpr int kMaxSets = 12;
  static constexpr int kMaxCounters = 15;

  /// The first two are the mover's and the opponent's pieces of the first kind.
  std::array<Bits128, kMaxSets> sets{};
  std::array<std::uint8_t, kMaxCounters> counters{};
  Side mover = Side::White;

  /// The same for any `usedSets` that leaves out only empty sets.
  [[nodiscard]] std::uint64_t hash(int usedSets = kMaxSets) const {
    std::uint64_t sum = 0;
    const auto add = [&](Bits64 word, int place) {
      // Each word gets a salt of its own, so that its place counts.
      if (word != 0) sum += scramble(word ^ (place + 1) * 0x9e3779b97f4a7c15);
    };
    for (int set = 0; set < usedSets; ++set) {
      add(lowHalf(sets[set]), 2 * set);
      add(highHalf(sets[set]), 2 * set + 1);
    }
    std::array<Bits64, 2> words{};
    std::memcpy(words.data(), counters.data(), sizeof counters);
    add(words[0], 2 * kMaxSets);
    add(words[1], 2 * kMaxSets + 1);
    return mover == Side::White ? sum : ~sum;
  }

  bool operator==(const Position&) const = default;
};

}  // namespace btz
