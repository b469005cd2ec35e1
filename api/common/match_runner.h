#pragma once

#include <memory>
#include <unordered_set>

#include "api/common/json.h"
#include "api/common/match_files.h"
#include "api/common/monitor.h"
#include "core/opening_book.h"
#include "train/backend.h"

namespace btz {

/// The least time for an external engine's move, since the protocols count whole milliseconds.
inline constexpr double kLeastExternalSeconds = 0.001;

inline constexpr Range kGamesRange = Range::integers(1, 1e6);

/// The options of every command that plays matches.
struct MatchOptions {
  std::optional<std::string> game;
  std::optional<int> games;
  /// For the players that have none of their own.
  TimeControl timeControl;
  /// A file of them; else they are random.
  std::optional<std::string> openings;
  /// Of the random ones; see `RandomOpenings`.
  std::optional<int> openingPlies;
  std::optional<int> threads;
  std::uint64_t seed = 1;
  /// A file for the games.
  std::optional<std::string> pgn;
  /// A file for the external engines' traffic.
  std::optional<std::string> engineLog;
  /// A file for `saveOpenings`.
  std::optional<std::string> openingsOut;
  /// Nets for `game` that the caller has in hand, by the names that stand for them.
  std::map<std::string, std::shared_ptr<const Net>> nets;
};

/// `nodes`, `depth`, `movetime`, `clock`, `increment`, `level` and `temperature`, if it has them.
Json limitsJson(const PlayerSpec& spec);

/// Warns of each entrant whose moves took clearly longer than its movetime. `times` are theirs.
void warnOfOverruns(std::span<const Entrant> entrants, std::span<const ThinkingTime> times);

/// For a move: "0.12 ms", "48.3 ms", or "none" if none was made.
std::string describe(const ThinkingTime& time);

/// The players that a user names, and the matches between them. Forfeits are reported and games
/// saved as they end, and an interrupt ends a match with the pairs that are done.
class MatchRunner {
 public:
  /// `milliseconds` a move is for players that get no limit otherwise. Throws InputError.
  MatchRunner(const MatchOptions& options, std::span<const std::string> names, double milliseconds,
              const Backend& backend, Monitor& monitor);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] int threads() const { return pool_->size(); }
  [[nodiscard]] bool interrupted() const { return monitor_.interrupt(); }

  /// The games that repeated an earlier one, and whether they are too many to trust the result.
  [[nodiscard]] int repeats() const { return repeats_; }
  [[nodiscard]] bool repetitive() const { return repetitive_; }

  /// Null without a file of openings.
  [[nodiscard]] const OpeningBook* book() const { return book_.get(); }

  /// For that many pairs: the next in the user's file, or random ones that are new with each call.
  NextOpening nextOpenings(int pairs);

  /// The next match gets the openings and the seeds of the first, and its repeats count anew.
  void startOver();

  /// Writes the first `pairs` of them, if the options name a file for that.
  void saveOpenings(const NextOpening& openings, int pairs) const;

  /// Meanwhile the monitor shows the `status` of the score so far. `enough` may end the match
  /// early.
  MatchResult play(const Entrant& first, const Entrant& second, NextOpening openings, int pairs,
                   const std::function<Status(const Score&)>& status = {},
                   const std::function<bool(const Score&)>& enough = {});

  /// The names of all files that the matches may read.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  void prepareFiles(const std::string& book);
  void countRepeats(const Line& line, const std::string& players);
  void observe(const MatchGame& played, const std::array<const Entrant*, 2>& players);

  MatchOptions options_;
  Monitor& monitor_;
  Game game_{kDefaultGame};
  std::unique_ptr<EngineLog> engineLog_;
  std::vector<Entrant> entrants_;
  std::shared_ptr<const OpeningBook> book_;
  std::size_t pairsOpened_ = 0;
  int gamesPlayed_ = 0;
  int gamesSinceStart_ = 0;
  /// The labels of the engines whose first forfeit by an illegal move has been explained.
  std::unordered_set<std::string> hinted_;
  std::unordered_set<std::uint64_t> distinctGames_;
  int repeats_ = 0;
  bool repetitive_ = false;
  std::unique_ptr<PgnFile> pgn_;
  std::unique_ptr<ThreadPool> pool_;
};

}  // namespace btz
