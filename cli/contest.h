#pragma once

#include <memory>
#include <unordered_set>

#include "arena/match.h"
#include "cli/commands.h"
#include "io/files.h"

namespace btz {

/// The protocols count in whole milliseconds.
inline constexpr double kLeastOutsideSeconds = 0.001;

struct Entrant {
  PlayerName name;
  Contestant contestant;
};

/// The players that a command names, and the matches between them. Forfeits are reported and games
/// saved as they end, and Ctrl-C ends a match with the pairs that are done.
class Contest {
 public:
  /// `milliseconds` a move is for players that get no limit otherwise. Throws InputError.
  Contest(const MatchArguments& arguments, std::span<const std::string> names, double milliseconds);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] int threads() const { return team_->size(); }
  [[nodiscard]] bool interrupted() const { return *interrupted_; }

  /// The games that were an earlier one again, and whether they are too many to trust the result.
  [[nodiscard]] int repeats() const { return repeats_; }
  [[nodiscard]] bool repetitive() const { return repetitive_; }

  /// For that many pairs: the next in the user's file, or random ones that are new with each call.
  std::vector<Line> nextOpenings(int pairs);

  MatchResult play(const Entrant& first, const Entrant& second, std::vector<Line> openings,
                   int pairs, std::function<bool(const Score&)> enough = {});

 private:
  void countRepeats(const Line& line, const std::string& players);
  void observe(const MatchGame& played, const std::array<const Entrant*, 2>& players);

  const MatchArguments& arguments_;
  Game game_{"breakthrough"};
  std::vector<Entrant> entrants_;
  std::vector<Line> givenOpenings_;
  std::size_t pairsOpened_ = 0;
  int gamesPlayed_ = 0;
  std::unordered_set<std::uint64_t> distinctGames_;
  int repeats_ = 0;
  bool repetitive_ = false;
  std::unique_ptr<File> pgn_;
  std::unique_ptr<ThreadTeam> team_;
  const std::atomic<bool>* interrupted_;
};

}  // namespace btz
