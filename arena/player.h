#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/game_clock.h"
#include "base/clock.h"
#include "core/game.h"

namespace btz {

/// How much a player may think about one move. It stops at whichever limit comes first.
struct Limits {
  std::optional<std::uint64_t> nodes = std::nullopt;
  std::optional<int> depth = std::nullopt;
  double seconds = kForever;
  /// White's and Black's, for a player that plans its own time; `seconds` is our plan for it.
  std::optional<std::array<GameClock, 2>> clocks = std::nullopt;

  /// `outer`, brought forward to the end of a move that starts now.
  [[nodiscard]] Cutoff within(const Cutoff& outer) const {
    return {.at = std::min(outer.at, now() + seconds), .flag = outer.flag};
  }
};

/// A line of play, and how good it is for the side that begins it.
struct Variation {
  Outlook outlook = Outlook::open();
  int centipawns = 0;
  std::vector<Action> line;
};

/// A player's move, and what it has to say about it.
struct Thought {
  Action action = 0;
  /// If not empty, there is no move: this is why the player loses the game instead.
  std::string forfeit;

  int depth = 0;
  std::uint64_t nodes = 0;
  /// Best first.
  std::vector<Variation> variations;
  /// The search ended before its limit, for lack of room.
  bool outOfMemory = false;
};

/// An unfinished game in which a player is to move.
struct Turn {
  int table;
  const Line* line;
  /// The most that the thought should have.
  std::size_t variations = 0;
  /// If set, a net that thinks for long tells it now and then what it thinks so far.
  std::function<void(const Thought&)> onProgress = nullptr;
  Thought thought = {};
};

/// Plays at a fixed number of tables at once, from one thread, so that a net can batch its work.
class Player {
 public:
  virtual ~Player() = default;

  virtual void newGame(int table, std::uint64_t seed) = 0;

  /// Fills in every turn's thought, even if the cutoff has already been reached.
  virtual void think(std::span<Turn> turns, const Limits& limits, const Cutoff& cutoff) = 0;
};

/// Makes a player; each thread of a match has its own.
using PlayerFactory = std::function<std::unique_ptr<Player>(int tables)>;

}  // namespace btz
