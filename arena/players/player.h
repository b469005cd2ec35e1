#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/players/game_clock.h"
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
  [[nodiscard]] Deadline within(const Deadline& outer) const {
    return {.at = std::min(outer.at, now() + seconds), .flag = outer.flag};
  }
};

/// A line of play, and how good it is for the side that begins it.
struct Variation {
  Outlook outlook = Outlook::open();
  int centipawns = 0;
  std::vector<Action> line;
};

/// Why a player loses a game instead of moving.
struct Forfeit {
  enum class Kind : std::uint8_t { OutOfTime, IllegalMove, Disconnected, Stalled };

  Kind kind;
  /// "its time ran out".
  std::string cause;
};

/// A player's move, and what it has to say about it.
struct MoveResult {
  Action action = 0;
  /// If this is set, `action` means nothing.
  std::optional<Forfeit> forfeit;

  int depth = 0;
  std::uint64_t nodes = 0;
  /// Best first.
  std::vector<Variation> variations;
};

/// An unfinished game in which a player is to move, and room for its answer.
struct MoveRequest {
  /// Which of the player's games it is.
  int slot;
  const Line* line;
  /// The most variations that the result should have.
  std::size_t variations = 0;
  /// If set, a net calls this now and then during a long search, with its result so far.
  std::function<void(const MoveResult&)> onProgress = nullptr;
  /// If not empty, our own players choose among these moves, which must be legal and distinct.
  std::span<const Action> searchMoves;
  MoveResult result = {};

  [[nodiscard]] Action randomMove(const Game& game, Random& random) const {
    const ActionList legal = game.legalActions(line->position());
    const std::span<const Action> moves = searchMoves.empty() ? legal : searchMoves;
    return moves[random.below(moves.size())];
  }
};

/// Plays a fixed number of games at once, one in each slot and all on one thread, so that a net can
/// batch its work.
class Player {
 public:
  virtual ~Player() = default;

  /// What another program calls itself, if it has said.
  [[nodiscard]] virtual std::string idName() const { return {}; }

  virtual void newGame(int slot, std::uint64_t seed) = 0;

  /// Fills in every request's result, even if the deadline has already been reached.
  virtual void think(std::span<MoveRequest> requests, const Limits& limits,
                     const Deadline& deadline) = 0;
};

/// Makes a player; each thread of a match has its own.
using PlayerFactory = std::function<std::unique_ptr<Player>(int slots)>;

struct Contestant {
  PlayerFactory player;
  Limits limits;
  /// At the start of each game, which is lost if it runs out. It needs `MatchPlan::slots` to be 1.
  std::optional<GameClock> clock = std::nullopt;
};

}  // namespace btz
