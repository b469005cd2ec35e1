#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/zeroed_memory.h"
#include "core/types.h"

namespace btz {

/// Results of earlier searches, by the position's hash. A newer one always replaces an older.
class TranspositionTable {
 public:
  enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

  struct Entry {
    std::uint16_t check = 0;
    Action action = 0;
    std::int16_t score = 0;
    std::int8_t depth = 0;
    Bound bound : 2 = Bound::None;
    /// The entry is valid only while this equals the table's age.
    std::uint8_t age : 6 = 0;
  };

  explicit TranspositionTable(std::size_t bytes)
      : memory_(entriesIn(bytes) * sizeof(Entry)),
        entries_(static_cast<Entry*>(memory_.data()), entriesIn(bytes)) {}

  /// Wiping the memory takes longer than a quick game, so it is done only when the age wraps.
  void clear() {
    age_ = (age_ + 1) % kAges;
    if (age_ == 0) std::ranges::fill(entries_, Entry{});
  }

  /// Now and then this is another position's entry, so its action may not be legal.
  [[nodiscard]] const Entry* find(std::uint64_t hash) const {
    const Entry& entry = entries_[hash & (entries_.size() - 1)];
    const bool holds = entry.check == hash >> 48 && entry.age == age_ && entry.bound != Bound::None;
    return holds ? &entry : nullptr;
  }

  void store(std::uint64_t hash, Action action, int score, int depth, Bound bound) {
    entries_[hash & (entries_.size() - 1)] = Entry{.check = static_cast<std::uint16_t>(hash >> 48),
                                                   .action = action,
                                                   .score = static_cast<std::int16_t>(score),
                                                   .depth = static_cast<std::int8_t>(depth),
                                                   .bound = bound,
                                                   .age = age_};
  }

 private:
  static constexpr int kAges = 1 << 6;

  static std::size_t entriesIn(std::size_t bytes) {
    return std::bit_floor(std::max<std::size_t>(bytes / sizeof(Entry), 1));
  }

  ZeroedMemory memory_;
  std::span<Entry> entries_;
  std::uint8_t age_ = 0;
};

}  // namespace btz
