#include <algorithm>
#include <cmath>

#include "arena/players/players.h"
#include "mcts/parallel_search.h"
#include "mcts/search.h"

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

MoveResult resultOf(const Search& search, std::size_t variations) {
  MoveResult result{.action = search.bestAction(), .nodes = search.visits()};
  if (variations == 0) return result;
  for (RootMove& move : search.strongestMoves(variations)) {
    const bool known = move.visits > 0 || move.outlook.decided();
    if (!known && !result.variations.empty()) continue;
    result.variations.push_back(
        {move.outlook, centipawnsOf(known ? move.value : search.value()), std::move(move.line)});
  }
  result.depth = static_cast<int>(result.variations[0].line.size());
  return result;
}

class NetPlayer final : public Player {
 public:
  NetPlayer(const Game& game, std::shared_ptr<const Net> net, const SearchOptions& options,
            std::size_t capacity, int threads, int slots)
      : net_(std::move(net)), evaluator_(net_->evaluator(slots)), lastLines_(slots), seeds_(slots) {
    if (threads > 1 && slots == 1) parallel_.emplace(*net_, threads);
    searches_.reserve(slots);
    for (int slot = 0; slot < slots; ++slot) {
      searches_.emplace_back(game, options, capacity, slot, parallel_ ? parallel_->inFlight() : 1);
    }
  }

  void newGame(int slot, std::uint64_t seed) override {
    lastLines_[slot].reset();
    seeds_[slot] = seed;
  }

  void think(std::span<MoveRequest> requests, const Limits& limits,
             const Deadline& deadline) override {
    const Deadline endOfMove = limits.within(deadline);
    std::vector<Search*> running;
    for (const MoveRequest& request : requests) {
      running.push_back(&advanceTo(request.slot, *request.line));
      running.back()->begin(visitLimit(limits), endOfMove.at - now(), request.searchMoves);
    }
    const auto runUntil = [&](double end) {
      const Deadline until{.at = std::min(end, endOfMove.at), .flag = endOfMove.flag};
      const auto recycles = [&](Search* search) { return search->recycle(endOfMove); };
      do {
        parallel_ ? parallel_->run(searches_[0], until) : runSearches(running, *evaluator_, until);
      } while (std::ranges::count_if(running, recycles) > 0 && !until.reached());
    };
    while (requests[0].onProgress && now() + kSecondsBetweenReports < endOfMove.at) {
      runUntil(now() + kSecondsBetweenReports);
      if (running[0]->done() || endOfMove.flagged()) break;
      requests[0].onProgress(resultOf(*running[0], requests[0].variations));
    }
    runUntil(kForever);
    for (MoveRequest& request : requests)
      request.result = resultOf(searches_[request.slot], request.variations);
  }

 private:
  /// Brings the slot's search to the end of `line`, with its graph if the line continues the last.
  Search& advanceTo(int slot, const Line& line) {
    Search& search = searches_[slot];
    std::optional<Line>& last = lastLines_[slot];
    if (last && line.continues(*last)) {
      for (const Action action : std::span(line.actions()).subspan(last->actions().size())) {
        search.play(action);
      }
    } else {
      search.reset(line.position(), seeds_[slot]);
    }
    last = line;
    return search;
  }

  std::shared_ptr<const Net> net_;
  std::unique_ptr<Evaluator> evaluator_;
  std::optional<ParallelSearch> parallel_;
  std::vector<Search> searches_;
  std::vector<std::optional<Line>> lastLines_;
  std::vector<std::uint64_t> seeds_;
};

class PolicyPlayer final : public Player {
 public:
  PolicyPlayer(Game game, std::shared_ptr<const Net> net, float temperature, int slots)
      : game_(std::move(game)),
        net_(std::move(net)),
        evaluator_(net_->evaluator(slots)),
        temperature_(temperature),
        randoms_(slots, Random(0)) {}

  void newGame(int slot, std::uint64_t seed) override { randoms_[slot] = Random(seed); }

  void think(std::span<MoveRequest> requests, const Limits& /*limits*/,
             const Deadline& /*deadline*/) override {
    for (MoveRequest& request : requests) {
      const Position& position = request.line->position();
      EvalRequest asked{
          .position = position, .slot = request.slot, .actions = game_.legalActions(position)};
      evaluator_->evaluate(std::array{&asked});
      Policy policy;
      for (std::size_t i = 0; i < asked.actions.size(); ++i)
        policy.push({.action = asked.actions[i], .share = asked.priors[i]});
      const Action action = drawMove(policy, temperature_, randoms_[request.slot]);
      request.result = {
          .action = action,
          .nodes = 1,
          .variations = {{.centipawns = centipawnsOf(asked.value), .line = {action}}}};
    }
  }

 private:
  Game game_;
  std::shared_ptr<const Net> net_;
  std::unique_ptr<Evaluator> evaluator_;
  float temperature_;
  std::vector<Random> randoms_;
};

}  // namespace

PlayerFactory policyPlayer(const Game& game, std::shared_ptr<const Net> net, float temperature) {
  return [game, net = std::move(net), temperature](int slots) {
    return std::make_unique<PolicyPlayer>(game, net, temperature, slots);
  };
}

PlayerFactory netPlayer(const Game& game, std::shared_ptr<const Net> net,
                        const SearchOptions& options, std::size_t capacity, int threads) {
  return [game, net = std::move(net), options, capacity, threads](int slots) {
    return std::make_unique<NetPlayer>(game, net, options, capacity, threads, slots);
  };
}

}  // namespace btz
