#pragma once

#include <string>

#include "arena/players/players.h"

namespace btz {

/// What "setoption" sets.
struct EngineOptions {
  int threads = 1;
  int hashMegabytes = 1024;
  /// What a move costs on the clock beyond thinking.
  int overheadMilliseconds = GameClock::kOverheadMilliseconds;
  /// Lines in each report.
  int multiPv = 1;
  /// "bestmove" also names the reply to ponder on. Some runners allow it only two words.
  bool ponder = false;
  SearchOptions search;

  /// An "option name ..." line for each, with its default.
  static std::string declarations();

  /// `name` may be in any letter case. Throws InputError, and then changes nothing.
  void set(const std::string& name, const std::string& value);

  /// The memory of a net's graph, or else of the baseline's table.
  [[nodiscard]] std::size_t tableBytes(bool withNet) const;

  /// The net in a search with these options; without a net, the baseline.
  [[nodiscard]] PlayerFactory player(const Game& game, std::shared_ptr<const Net> net) const;
};

}  // namespace btz
