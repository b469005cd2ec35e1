#include "train/net_matches.h"

#include "arena/openings.h"
#include "arena/players/players.h"
#include "base/system/log.h"
#include "mcts/search.h"

namespace btz {

NextOpening NetMatches::openingsOf(std::uint64_t number) {
  Random random(seed, Stream::Openings, number);
  if (selfPlay.book)
    return [book = selfPlay.book, random]() mutable { return (*book)[random.below(book->size())]; };
  RandomOpenings openings(game, openingPlies, random);
  if (openings.plies() < openingPlies && !std::exchange(warnedOfOpenings, true)) {
    logWarning(
        "Random games are decided before gate.opening_plies, so the gate's openings have {}.",
        openings.plies());
  }
  return openings;
}

MatchResult NetMatches::play(std::uint64_t number, const std::shared_ptr<const Net>& first,
                             const std::shared_ptr<const Net>& second, MatchPlan plan,
                             int gamesAtOnce) {
  const auto contestant = [&](const std::shared_ptr<const Net>& net) {
    return Contestant{
        .player = netPlayer(game, net, selfPlay.search, Search::capacityForVisits(nodes)),
        .limits = {.nodes = nodes}};
  };
  plan.openings = openingsOf(number);
  // Each net is to move in half of a thread's games.
  plan.slots =
      std::min(2 * second->preferredBatchSize() - 1, (gamesAtOnce + pool.size() - 1) / pool.size());
  plan.seed = Random(seed, Stream::Player, number).bits();
  return playMatch(game, contestant(first), contestant(second), plan, pool);
}

}  // namespace btz
