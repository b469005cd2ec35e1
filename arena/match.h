#pragma once

#include "arena/players/player.h"
#include "arena/statistics.h"
#include "base/thread_pool.h"

namespace btz {

/// The time that a player took, by the wall clock, for the moves that it made.
struct ThinkingTime {
  std::int64_t moves = 0;
  double seconds = 0;

  ThinkingTime& operator+=(const ThinkingTime& more) {
    moves += more.moves;
    seconds += more.seconds;
    return *this;
  }
  [[nodiscard]] std::optional<double> millisecondsPerMove() const {
    return moves == 0 ? std::nullopt : std::optional(1000 * seconds / static_cast<double>(moves));
  }
};

/// What is known of a move besides the move.
struct MoveNote {
  double seconds;
  int depth;
  /// The player's own evaluation, if it gave one.
  std::optional<Variation> score;
};

struct MatchGame {
  /// Counted from 0. The first player has White in the even games.
  int number = 0;
  Line line;
  Result result = Result::Unfinished;
  /// Set if the side to move has forfeited.
  std::optional<Forfeit> forfeit;
  /// These two are indexed by player, not by colour.
  std::array<ThinkingTime, 2> times{};
  std::array<std::string, 2> idNames;
  /// With `MatchPlan::takesNotes`, one for each move after the opening.
  std::vector<MoveNote> notes;

  /// 0 for the first player, 1 for the second.
  [[nodiscard]] int playerOf(Side side) const { return (static_cast<int>(side) + number) % 2; }
};

using NextOpening = std::function<Line()>;

struct MatchPlan {
  /// Asked as each pair begins, in order and one call at a time.
  NextOpening openings;
  int pairs = 0;
  /// Games that each thread plays at once. More than 1 only suits nets that are limited by nodes.
  int slots = 1;
  std::uint64_t seed = 0;
  Deadline deadline = {};
  bool takesNotes = false;
  /// Told the score after each pair, one call at a time; true ends the match.
  std::function<bool(const Score&)> enough;
  /// Told of each game that counts, in order and one call at a time.
  std::function<void(const MatchGame&)> onGame;
};

struct MatchResult {
  Score score;
  /// The first player's points in its games as White.
  double pointsAsWhite = 0;
  /// These two are indexed by player.
  std::array<int, 2> forfeits{};
  std::array<ThinkingTime, 2> times{};
  /// Added up over the threads.
  double workSeconds = 0;

  /// The first player's. Each of its games with one colour has an opening of its own.
  [[nodiscard]] ShareEstimate shareAs(Side side) const {
    return estimateShare(side == Side::White ? pointsAsWhite : score.points() - pointsAsWhite,
                         score.games() / 2);
  }
};

/// Pairs count in the order of their numbers, whichever ends first. So a match by nodes gives the
/// same result on any number of threads, and one that stops early does not favour short games.
MatchResult playMatch(const Game& game, const Contestant& first, const Contestant& second,
                      const MatchPlan& plan, ThreadPool& pool);

}  // namespace btz
