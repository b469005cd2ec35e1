#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <utility>

#include "base/clock.h"
#include "base/random.h"
#include "base/zeroed_memory.h"
#include "core/types.h"

namespace btz {

/// Proven results, shared among threads. An entry holds its whole key, so a hash only says where
/// to look. When a bucket is full, the result that was cheapest to prove is replaced.
///
/// It uses only the start of its memory until it has to grow, since the system clears each page
/// that is touched: for a gigabyte, that takes longer than most proofs.
template <std::size_t kWords>
class ProofTable {
 public:
  /// The top bits of the first word must be zero: an entry keeps its result there.
  using Key = std::array<std::uint64_t, kWords>;
  static constexpr int kKeyBitsInFirstWord = 60;

  struct Known {
    Verdict verdict = Verdict::Open;
    /// From 1 to 7. Each step stands for a proof of 16 times as many positions.
    int effort = 0;
  };

  explicit ProofTable(std::size_t bytes)
      : capacity_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)),
        size_(std::min(capacity_, kFirstBytes / sizeof(Bucket))),
        memory_(capacity_ * sizeof(Bucket)),
        buckets_(static_cast<Bucket*>(memory_.data())) {}

  /// Grows the table to suit a search that has looked at `positions`, and returns how many more
  /// positions the new size is good for. No other thread may be using the table. If the deadline
  /// comes first, the entries that have not been moved yet are lost.
  std::uint64_t growFor(std::uint64_t positions, const Deadline& deadline) {
    const std::size_t oldSize = size_;
    while (size_ < capacity_ && size_ * kPositionsPerBucket <= positions)
      size_ = std::min(size_ * kGrowth, capacity_);
    // Move the last bucket first, since an entry never moves to an earlier bucket.
    DeadlineWatch watch(deadline);
    for (std::size_t index = size_ > oldSize ? oldSize : 0; index-- > 0 && !watch.reached();) {
      for (const Key& entry : std::exchange(buckets_[index], {})) {
        if (entry[0] != 0) reinsert(entry);
      }
    }
    return size_ < capacity_ ? size_ * kPositionsPerBucket - positions : UINT64_MAX;
  }

  static std::uint64_t hash(const Key& key) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : key) mixed = scramble(mixed ^ word);
    return mixed;
  }

  void prefetch(const Key& key) const { __builtin_prefetch(&buckets_[indexOf(key)]); }

  [[nodiscard]] Known find(const Key& key) {
    const std::size_t index = indexOf(key);
    const auto guard = lock(index);
    for (Key& entry : buckets_[index]) {
      const std::uint64_t first = firstWord(entry).load(std::memory_order_relaxed);
      if (!holds(entry, first, key)) continue;
      return {.verdict = (first & kWon) != 0 ? Verdict::Win : Verdict::Loss,
              .effort = static_cast<int>(first >> kEffortShift)};
    }
    return {};
  }

  void store(const Key& key, Verdict verdict, std::uint64_t positions) {
    const std::size_t index = indexOf(key);
    const auto guard = lock(index);
    Bucket& bucket = buckets_[index];
    // Ties are broken by a varying start, or the same entry would always be the one replaced.
    const std::size_t start = positions + hash(key);
    Key* cheapest = bucket.data();
    std::uint64_t leastEffort = UINT64_MAX;
    for (std::size_t turn = 0; turn < bucket.size(); ++turn) {
      Key& entry = bucket[(start + turn) % bucket.size()];
      const std::uint64_t first = firstWord(entry).load(std::memory_order_relaxed);
      if (holds(entry, first, key)) return;
      if (first >> kEffortShift >= leastEffort) continue;
      leastEffort = first >> kEffortShift;
      cheapest = &entry;
    }
    const std::uint64_t effort = std::min<std::uint64_t>(1 + std::bit_width(positions) / 4, 7);
    std::copy(key.begin() + 1, key.end(), cheapest->begin() + 1);
    firstWord(*cheapest).store(
        key[0] | (verdict == Verdict::Win ? kWon : 0) | effort << kEffortShift,
        std::memory_order_relaxed);
  }

 private:
  static constexpr std::uint64_t kWon = std::uint64_t{1} << kKeyBitsInFirstWord;
  static constexpr int kEffortShift = kKeyBitsInFirstWord + 1;

  using Bucket = std::array<Key, kWords == 1 ? 8 : 4>;

  static constexpr std::size_t kFirstBytes = 4 << 20;
  static constexpr std::size_t kGrowth = 4;
  /// Few of the positions looked at are stored, so this leaves most of a bucket empty.
  static constexpr std::uint64_t kPositionsPerBucket = 2 * std::tuple_size_v<Bucket>;

  void reinsert(const Key& entry) {
    Key key = entry;
    key[0] &= kWon - 1;
    Bucket& bucket = buckets_[indexOf(key)];
    if (const auto free = std::ranges::find(bucket, Key{}); free != bucket.end()) *free = entry;
  }

  static std::atomic_ref<std::uint64_t> firstWord(Key& entry) {
    return std::atomic_ref<std::uint64_t>(entry[0]);
  }

  static bool holds(const Key& entry, std::uint64_t first, const Key& key) {
    return (first & (kWon - 1)) == key[0] && first != 0 &&
           std::equal(key.begin() + 1, key.end(), entry.begin() + 1);
  }

  [[nodiscard]] std::size_t indexOf(const Key& key) const {
    return static_cast<std::size_t>((__uint128_t{hash(key)} * size_) >> 64);
  }

  /// An entry of one word cannot be seen half written, and needs no lock.
  std::unique_lock<std::mutex> lock(std::size_t index) {
    if constexpr (kWords == 1) return {};
    return std::unique_lock(locks_[index % locks_.size()]);
  }

  /// The number of buckets that there is memory for, and the number in use.
  std::size_t capacity_;
  std::size_t size_;
  ZeroedMemory memory_;
  Bucket* buckets_;
  std::array<std::mutex, kWords == 1 ? 1 : 1024> locks_;
};

}  // namespace btz
