#include "api/search.h"

#include "arena/players/engine_options.h"
#include "base/guarded.h"
#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"
#include "mcts/search.h"

namespace btz {
namespace {

SearchResult resultOf(const Game& game, const Search& search) {
  SearchResult result{.bestMove = moveText(game, search.position().mover, search.bestAction()),
                      .value = search.value(),
                      .outlook = search.outlook(),
                      .nodes = search.visits()};
  for (const RootMove& move : search.strongestMoves(kMaxLegalActions)) {
    const bool known = move.visits > 0 || move.outlook.decided();
    result.moves.push_back({.visits = move.visits,
                            .value = known ? std::optional(move.value) : std::nullopt,
                            .line = words(lineText(game, search.position(), move.line))});
  }
  return result;
}

}  // namespace

SearchResult searchPosition(const Game& game, const Net& net, const Position& position,
                            const Limits& limits, Monitor& monitor) {
  constexpr double kSecondsBetweenReports = 0.1;
  if (game.isOver(position)) {
    throw InputError("there is nothing to search: {}", endingText(game, position));
  }
  const EngineOptions options;
  const auto visits = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(limits.nodes.value_or(UINT64_MAX), Search::kNoVisitLimit));
  const std::size_t bytes = static_cast<std::size_t>(options.hashMegabytes) << 20;
  Search search(game, options.search,
                std::min(Search::capacityForVisits(visits), Search::capacityForBytes(game, bytes)));
  const std::unique_ptr<Evaluator> evaluator = net.evaluator(1);

  Guarded<std::uint32_t> nodes;
  const ShownStatus shown(monitor,
                          [&] { return Status{.text = fmt::format("{} nodes", nodes.get())}; });
  const Deadline end = limits.within({.flag = &monitor.interrupt()});
  search.reset(position);
  search.begin(visits, limits.seconds);
  do {
    runSearches(std::array{&search}, *evaluator,
                {.at = std::min(end.at, now() + kSecondsBetweenReports), .flag = end.flag});
    nodes.set(search.visits());
  } while (!end.reached() && (!search.done() || search.recycle(end)));
  return resultOf(game, search);
}

Json toJson(const SearchResult& result) {
  Json moves = Json::array();
  for (const auto& [visits, value, line] : result.moves) {
    moves.push_back({{"move", line[0]},
                     {"visits", visits},
                     {"value", value ? Json(value->expected()) : Json()},
                     {"line", line}});
  }
  return {{"best_move", result.bestMove},
          {"value", result.value.expected()},
          {"wins_in", winsInJson(result.outlook)},
          {"nodes", result.nodes},
          {"moves", moves}};
}

}  // namespace btz
