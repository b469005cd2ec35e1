#include "arena/match.h"

#include <mutex>

#include "base/random.h"

namespace btz {
namespace {

struct GameResult {
  bool firstWon;
  std::string forfeit;
};

/// The first player has White in the even games.
int playerOf(Side side, int gameNumber) { return (static_cast<int>(side) + gameNumber) % 2; }

/// What the threads of a match share.
class Scoreboard {
 public:
  explicit Scoreboard(const MatchPlan& plan) : plan_(plan), games_(2UL * plan.pairs) {}

  /// The first of `count` game numbers that no other thread will get.
  int claim(int count) { return unclaimed_.fetch_add(count); }
  [[nodiscard]] bool closed() const { return closed_ || plan_.cutoff.reached(); }
  void close() { closed_ = true; }

  void record(int number, GameResult game) {
    const std::scoped_lock lock(mutex_);
    games_[number] = std::move(game);
    for (std::size_t next = result_.score.games(); !closed_ && next < games_.size(); next += 2) {
      const auto& asWhite = games_[next];
      const auto& asBlack = games_[next + 1];
      if (!asWhite || !asBlack) return;
      ++result_.score.pairs[(asWhite->firstWon ? 1 : 0) + (asBlack->firstWon ? 1 : 0)];
      for (const std::string& forfeit : {asWhite->forfeit, asBlack->forfeit}) {
        if (!forfeit.empty()) result_.forfeits.push_back(forfeit);
      }
      if (plan_.enough && plan_.enough(result_.score)) close();
    }
  }

  [[nodiscard]] const MatchResult& result() const { return result_; }

 private:
  const MatchPlan& plan_;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::vector<std::optional<GameResult>> games_;
  MatchResult result_;
};

/// One thread's share of a match.
class Referee {
 public:
  Referee(const Game& game, const Contestant& first, const Contestant& second,
          const MatchPlan& plan, Scoreboard& scoreboard)
      : game_(game),
        plan_(plan),
        scoreboard_(scoreboard),
        players_{first.player(plan.tables), second.player(plan.tables)},
        limits_{first.limits, second.limits} {}

  void run() {
    while (!scoreboard_.closed() && startRound()) {
      for (bool moved = true; moved && !scoreboard_.closed();) {
        moved = playMoves(0);
        moved = playMoves(1) || moved;
      }
    }
  }

 private:
  struct Board {
    int number;
    Line line;
    bool over = false;
  };

  bool startRound() {
    boards_.clear();
    const int first = scoreboard_.claim(plan_.tables);
    for (int number = first; number < std::min(first + plan_.tables, 2 * plan_.pairs); ++number) {
      Random seeds(plan_.seed, Stream::Player, number);
      for (const auto& player : players_) player->newGame(number - first, seeds.bits());
      boards_.push_back(
          {.number = number, .line = plan_.openings[number / 2 % plan_.openings.size()]});
    }
    return !boards_.empty();
  }

  /// One move on every board where it is this player's turn; false if there is none.
  bool playMoves(int player) {
    std::vector<Turn> turns;
    for (int table = 0; table < std::ssize(boards_); ++table) {
      const Board& board = boards_[table];
      if (!board.over && playerOf(board.line.position().mover, board.number) == player) {
        turns.push_back({.table = table, .line = &board.line});
      }
    }
    if (turns.empty()) return false;
    players_[player]->think(turns, limits_[player], plan_.cutoff);
    // A move that was cut short must not decide a game.
    if (scoreboard_.closed()) return false;
    for (const Turn& turn : turns) apply(boards_[turn.table], turn.thought);
    return true;
  }

  void apply(Board& board, const Thought& thought) {
    std::optional<Side> winner = opponent(board.line.position().mover);
    if (thought.forfeit.empty()) {
      board.line.play(game_, thought.action);
      winner = game_.winner(board.line.position());
    }
    if (!winner) return;
    board.over = true;
    scoreboard_.record(board.number, {.firstWon = playerOf(*winner, board.number) == 0,
                                      .forfeit = thought.forfeit});
  }

  const Game& game_;
  const MatchPlan& plan_;
  Scoreboard& scoreboard_;
  std::array<std::unique_ptr<Player>, 2> players_;
  std::array<Limits, 2> limits_;
  std::vector<Board> boards_;
};

}  // namespace

MatchResult playMatch(const Game& game, const Contestant& first, const Contestant& second,
                      const MatchPlan& plan, ThreadTeam& team) {
  Scoreboard scoreboard(plan);
  const double workSeconds = team.run([&](int thread) {
    if (thread * plan.tables >= 2 * plan.pairs) return;
    try {
      Referee(game, first, second, plan, scoreboard).run();
    } catch (...) {
      scoreboard.close();
      throw;
    }
  });
  MatchResult result = scoreboard.result();
  result.workSeconds = workSeconds;
  return result;
}

}  // namespace btz
