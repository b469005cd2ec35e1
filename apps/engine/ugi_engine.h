#pragma once

#include <atomic>
#include <deque>
#include <iosfwd>
#include <mutex>

#include "apps/engine/go_command.h"
#include "apps/engine/search_control.h"
#include "arena/players/engine_options.h"
#include "arena/players/player.h"
#include "base/task_thread.h"

namespace btz {

/// Puts a player behind the Universal Game Interface, or UCI. All that the player does is queued
/// for a thread of its own, so that "stop", "isready" and "quit" are answered meanwhile. A bad line
/// gets an "info string", and every "go" ends in one "bestmove".
class UgiEngine {
 public:
  /// Makes the player anew whenever an option is set.
  using MakePlayer = std::function<std::unique_ptr<Player>(const EngineOptions&)>;

  UgiEngine(Game game, std::string name, MakePlayer makePlayer, std::ostream& output);

  /// Returns on "quit", or at the end of the input once a search that has a limit has reached it.
  void run(std::istream& input);

 private:
  using Arguments = std::span<const std::string>;

  /// All that a search needs, as it was at its "go".
  struct SearchJob {
    Line line;
    GoCommand command;
    std::vector<Action> searchMoves;
    EngineOptions options;
    /// If not empty, why there is no move.
    std::string refusal;
  };

  void handle(const std::string& command, Arguments arguments);
  void identify(const std::string& protocol);
  void setOption(Arguments arguments);
  void setPosition(Arguments arguments);
  void query(Arguments arguments);
  void go(Arguments arguments);
  void ponderHit();
  [[nodiscard]] SearchJob searchJob(Arguments arguments) const;
  /// Returns the lines that end the search.
  std::string think(const SearchJob& job, const std::atomic<bool>& stop);

  void createPlayer(const EngineOptions& options);
  void stopSearch();
  /// Runs after the searches already asked for. An endless search is stopped first.
  void enqueue(std::function<void()> job);
  [[nodiscard]] Result result() const;
  void send(const std::string& lines);

  Game game_;
  std::string name_;
  MakePlayer makePlayer_;
  std::ostream& output_;
  std::mutex outputMutex_;

  std::unique_ptr<Player> player_;
  /// The options that the player has now. Only the searcher's thread uses them.
  EngineOptions playerOptions_;
  /// The options that have been asked for.
  EngineOptions options_;
  Line line_;
  /// Runners have no referee but the engines, so an illegal move must show as a lost game.
  bool illegalMove_ = false;

  /// The last "position" was refused, so `line_` is not what the sender has on its board.
  bool positionRefused_ = false;

  /// The last search, if it waits for "stop" or "ponderhit".
  std::optional<GoCommand> heldSearch_;
  std::atomic<int> searchesPending_ = 0;
  /// One for each search that may still be running, oldest first.
  std::deque<std::shared_ptr<SearchControl>> controls_;
  /// Ends a search whose time began at "ponderhit".
  TaskThread timer_;
  TaskThread searcher_;
};

}  // namespace btz
