#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "selfplay/table.h"

namespace btz {

/// A run of games, in the order of their numbers.
struct Harvest {
  SampleBlock samples;
  std::uint64_t games = 0;
  std::uint64_t whiteWins = 0;
  std::uint64_t plies = 0;

  void append(const Harvest& other);
};

/// Deals numbered games to any number of threads, and collects them again.
class GameDealer {
 public:
  /// Deals `quota` games, and beyond that for as long as `dealMore` is true.
  GameDealer(std::uint64_t seed, std::uint64_t first, std::uint64_t quota,
             const std::atomic<bool>* dealMore = nullptr)
      : seed_(seed), first_(first), quota_(quota), dealMore_(dealMore) {}

  /// Starts the next game at the table; false if there is none left.
  bool deal(Table& table);
  void collect(PlayedGame game);

  /// The games up to the first that was left unfinished, so that their count says what comes next.
  [[nodiscard]] Harvest harvest(const Game& game) const;

 private:
  std::uint64_t seed_;
  std::uint64_t first_;
  std::uint64_t quota_;
  const std::atomic<bool>* dealMore_;
  std::mutex mutex_;
  std::vector<std::optional<PlayedGame>> games_;
};

/// One thread's self-play: several games at once, whose leaves are evaluated together.
class SelfPlayer {
 public:
  SelfPlayer(const Game& game, const SearchOptions& search, const SelfPlayOptions& options,
             int tables);

  /// Plays until the dealer runs out or the cutoff is reached. A batch is whatever this thread's
  /// games ask for, so no thread ever waits for another to fill one.
  void play(const Net& net, GameDealer& dealer, const Cutoff& cutoff);

 private:
  std::vector<Table> tables_;
};

}  // namespace btz
