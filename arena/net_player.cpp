#include <cmath>

#include "arena/players.h"
#include "mcts/search.h"
#include "mcts/team_search.h"

namespace btz {
namespace {

constexpr double kSecondsBetweenReports = 0.25;

std::uint32_t visitLimit(const Limits& limits) {
  std::uint64_t visits = limits.nodes.value_or(Search::kNoVisitLimit);
  // This search has no depth, yet match runners ask for one; a ply is taken to double the work.
  if (limits.depth)
    visits = std::min(visits, std::uint64_t{16} << std::clamp(*limits.depth, 0, 30));
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(visits, 1, Search::kNoVisitLimit));
}

/// On the usual logistic scale, where 400 is odds of ten to one.
int centipawnsOf(Value value) {
  const double expected = std::clamp(value.expected(), -0.999F, 0.999F);
  return static_cast<int>(std::lround(400 * std::log10((1 + expected) / (1 - expected))));
}

Thought thoughtOf(const Search& search, std::size_t variations) {
  Thought thought{
      .action = search.bestAction(), .nodes = search.visits(), .outOfMemory = search.full()};
  if (variations == 0) return thought;
  for (RootMove& move : search.strongestMoves(variations)) {
    const bool known = move.visits > 0 || move.outlook.decided();
    if (!known && !thought.variations.empty()) continue;
    thought.variations.push_back(
        {move.outlook, centipawnsOf(known ? move.value : search.value()), std::move(move.line)});
  }
  thought.depth = static_cast<int>(thought.variations[0].line.size());
  return thought;
}

class NetPlayer final : public Player {
 public:
  NetPlayer(const Game& game, std::shared_ptr<const Net> net, const SearchOptions& options,
            std::size_t capacity, int threads, int tables)
      : net_(std::move(net)),
        evaluator_(net_->evaluator(tables)),
        followed_(tables),
        seeds_(tables) {
    if (threads > 1 && tables == 1) team_.emplace(*net_, threads);
    searches_.reserve(tables);
    for (int table = 0; table < tables; ++table) {
      searches_.emplace_back(game, options, capacity, table, team_ ? team_->lanes() : 1);
    }
  }

  void newGame(int table, std::uint64_t seed) override {
    followed_[table].reset();
    seeds_[table] = seed;
  }

  void think(std::span<Turn> turns, const Limits& limits, const Cutoff& cutoff) override {
    const Cutoff endOfMove = limits.within(cutoff);
    std::vector<Search*> running;
    for (const Turn& turn : turns) {
      running.push_back(&follow(turn.table, *turn.line));
      running.back()->begin(visitLimit(limits), endOfMove.at - now());
    }
    const auto runUntil = [&](double end) {
      const Cutoff stretch{.at = std::min(end, endOfMove.at), .flag = endOfMove.flag};
      team_ ? team_->run(searches_[0], stretch) : runSearches(running, *evaluator_, stretch);
    };
    while (turns[0].onProgress && now() + kSecondsBetweenReports < endOfMove.at) {
      runUntil(now() + kSecondsBetweenReports);
      if (running[0]->done() || endOfMove.flagged()) break;
      turns[0].onProgress(thoughtOf(*running[0], turns[0].variations));
    }
    runUntil(kForever);
    for (Turn& turn : turns) turn.thought = thoughtOf(searches_[turn.table], turn.variations);
  }

 private:
  /// Brings the table's search to the end of `line`, with its graph if the line continues the last.
  Search& follow(int table, const Line& line) {
    Search& search = searches_[table];
    std::optional<Line>& last = followed_[table];
    if (last && line.continues(*last)) {
      for (const Action action : std::span(line.actions()).subspan(last->actions().size())) {
        search.play(action);
      }
    } else {
      search.reset(line.position(), seeds_[table]);
    }
    last = line;
    return search;
  }

  std::shared_ptr<const Net> net_;
  std::unique_ptr<Evaluator> evaluator_;
  std::optional<TeamSearch> team_;
  std::vector<Search> searches_;
  std::vector<std::optional<Line>> followed_;
  std::vector<std::uint64_t> seeds_;
};

}  // namespace

PlayerFactory netPlayer(const Game& game, std::shared_ptr<const Net> net,
                        const SearchOptions& options, std::size_t capacity, int threads) {
  return [game, net = std::move(net), options, capacity, threads](int tables) {
    return std::make_unique<NetPlayer>(game, net, options, capacity, threads, tables);
  };
}

}  // namespace btz
