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

  /// The same for any `usedSets` that leaves out only empty sets. It decides which recorded games a
  /// run holds out, so a change to it changes that run's net.
  [[nodiscard]] std::uint64_t hash(int usedSets = kMaxSets) const {
    constexpr int kSetWords = 2 * kMaxSets;
    // Each word gets a salt of its own, so that its place counts.
    static constexpr auto kSalts = [] {
      std::array<Bits64, kSetWords + 2> salts{};
      for (std::size_t place = 0; place < salts.size(); ++place) salts[place] = scramble(place + 1);
      return salts;
    }();
    // Not from 0, which an empty entry of a table holds.
    std::uint64_t sum = scramble(1 ^ kSalts[kSetWords]);
    const auto add = [&](Bits64 word, int place) {
      if (word != 0) sum += scramble(word ^ kSalts[place]);
    };
    for (int set = 0; set < usedSets; ++set) {
      add(lowHalf(sets[set]), 2 * set);
      add(highHalf(sets[set]), 2 * set + 1);
    }
    std::array<Bits64, 2> words{};
    std::memcpy(words.data(), counters.data(), sizeof counters);
    add(words[0], kSetWords);
    add(words[1] | static_cast<Bits64>(mover) << 56, kSetWords + 1);
    return sum;
  }

  bool operator==(const Position&) const = default;
};

}  // namespace btz
