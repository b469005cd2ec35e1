#include "arena/match.h"

#include <map>
#include <mutex>

#include "base/random.h"

namespace btz {
namespace {

/// What the threads of a match share.
class Scoreboard {
 public:
  explicit Scoreboard(const MatchPlan& plan) : plan_(plan) {}

  /// Up to `most` games that no other thread will get, at the ends of their openings.
  std::vector<MatchGame> claim(int most) {
    const std::scoped_lock lock(mutex_);
    std::vector<MatchGame> games;
    for (; std::ssize(games) < most && claimed_ < 2 * plan_.pairs; ++claimed_) {
      if (claimed_ % 2 == 0) opening_ = plan_.openings();
      games.push_back({.number = claimed_, .line = opening_});
    }
    return games;
  }

  [[nodiscard]] bool closed() const { return closed_ || plan_.deadline.reached(); }
  void close() { closed_ = true; }

  void record(const MatchGame& game) {
    const std::scoped_lock lock(mutex_);
    uncounted_.emplace(game.number, game);
    for (int next = result_.score.games();
         !closed_ && uncounted_.contains(next) && uncounted_.contains(next + 1); next += 2) {
      const int asWhite = count(uncounted_.extract(next).mapped());
      const int asBlack = count(uncounted_.extract(next + 1).mapped());
      result_.pointsAsWhite += 0.5 * asWhite;
      result_.score.addPair(asWhite, asBlack);
      if (plan_.enough && plan_.enough(result_.score)) close();
    }
  }

  [[nodiscard]] const MatchResult& result() const { return result_; }

 private:
  /// Returns the first player's half points.
  int count(const MatchGame& game) {
    if (game.forfeit) ++result_.forfeits[game.playerOf(game.line.position().mover)];
    for (const int player : {0, 1}) result_.times[player] += game.times[player];
    if (plan_.onGame) plan_.onGame(game);
    const std::optional<Side> winner = winnerOf(game.result);
    return winner ? 2 * game.playerOf(opponent(*winner)) : 1;
  }

  const MatchPlan& plan_;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  int claimed_ = 0;
  /// The opening of the last game that was claimed.
  Line opening_{Position()};
  std::map<int, MatchGame> uncounted_;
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
        players_{first.player(plan.slots), second.player(plan.slots)},
        contestants_{&first, &second} {}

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
    MatchGame game;
    /// Indexed by player, not by colour.
    std::array<std::optional<GameClock>, 2> clocks;
    bool over = false;
  };

  bool startRound() {
    boards_.clear();
    for (MatchGame& game : scoreboard_.claim(plan_.slots)) {
      Random seeds(plan_.seed, Stream::Player, game.number);
      const auto slot = static_cast<int>(boards_.size());
      for (const auto& player : players_) player->newGame(slot, seeds.bits());
      boards_.push_back(
          {.game = std::move(game), .clocks = {contestants_[0]->clock, contestants_[1]->clock}});
    }
    return !boards_.empty();
  }

  /// One move on every board where it is this player's turn; false if there is none.
  bool playMoves(int player) {
    std::vector<MoveRequest> requests;
    for (int slot = 0; slot < std::ssize(boards_); ++slot) {
      const Board& board = boards_[slot];
      if (!board.over && board.game.playerOf(board.game.line.position().mover) == player) {
        requests.push_back(
            {.slot = slot, .line = &board.game.line, .variations = plan_.takesNotes ? 1U : 0U});
      }
    }
    if (requests.empty()) return false;
    const Stopwatch watch;
    players_[player]->think(requests, limitsAt(boards_[requests[0].slot], player), plan_.deadline);
    const double seconds = watch.seconds();
    // A move that was cut short must not decide a game.
    if (scoreboard_.closed()) return false;
    for (MoveRequest& request : requests) {
      Board& board = boards_[request.slot];
      if (auto& clock = board.clocks[player]) {
        if (seconds > clock->seconds && !request.result.forfeit) {
          request.result.forfeit = {.kind = Forfeit::Kind::OutOfTime, .cause = "its time ran out"};
        }
        clock->seconds += clock->increment - seconds;
      }
      apply(board, request.result, seconds / static_cast<double>(requests.size()));
    }
    return true;
  }

  [[nodiscard]] Limits limitsAt(const Board& board, int player) const {
    Limits limits = contestants_[player]->limits;
    if (const auto& own = board.clocks[player]) {
      limits.seconds = own->secondsForMove();
      limits.clocks = {board.clocks[board.game.playerOf(Side::White)].value_or(*own),
                       board.clocks[board.game.playerOf(Side::Black)].value_or(*own)};
    }
    return limits;
  }

  void apply(Board& board, const MoveResult& result, double seconds) {
    MatchGame& played = board.game;
    const Side mover = played.line.position().mover;
    played.result = winFor(opponent(mover));
    if (!result.forfeit) {
      played.times[played.playerOf(mover)] += {.moves = 1, .seconds = seconds};
      if (plan_.takesNotes) {
        played.notes.push_back({.seconds = seconds, .depth = result.depth});
        if (!result.variations.empty()) played.notes.back().score = result.variations[0];
      }
      played.line.play(game_, result.action);
      played.result = game_.result(played.line.position());
    }
    if (played.result == Result::Unfinished) return;
    board.over = true;
    played.forfeit = result.forfeit;
    played.idNames = {players_[0]->idName(), players_[1]->idName()};
    scoreboard_.record(played);
  }

  const Game& game_;
  const MatchPlan& plan_;
  Scoreboard& scoreboard_;
  std::array<std::unique_ptr<Player>, 2> players_;
  std::array<const Contestant*, 2> contestants_;
  std::vector<Board> boards_;
};

}  // namespace

MatchResult playMatch(const Game& game, const Contestant& first, const Contestant& second,
                      const MatchPlan& plan, ThreadPool& pool) {
  Scoreboard scoreboard(plan);
  const double workSeconds = pool.run([&](int thread) {
    if (thread * plan.slots >= 2 * plan.pairs) return;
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
