#include "train/gate.h"

#include "arena/openings.h"
#include "arena/players.h"
#include "mcts/search.h"

namespace btz {

GateDecision meetGate(const Config& config, std::uint64_t generation,
                      const std::shared_ptr<const Net>& candidate,
                      const std::shared_ptr<const Net>& best, ThreadTeam& team,
                      const Cutoff& cutoff) {
  const Game game(config.game);
  const GateOptions& gate = config.gate;
  SearchOptions search = config.search;
  search.root = RootRule::Puct;
  const auto contestant = [&](const std::shared_ptr<const Net>& net) {
    return Contestant{.player = netPlayer(game, net, search, Search::capacityForVisits(gate.nodes)),
                      .limits = {.nodes = gate.nodes}};
  };

  // Showing that a candidate is better by a few Elo takes thousands of games. Showing that it is
  // not much worse takes dozens, and that is all that self-play needs.
  const Sprt sprt(-gate.eloMargin, 0, gate.errorRate);
  const bool sequential = gate.mode == GateMode::Sprt;
  const int pairs = (gate.games + 1) / 2;
  const auto settled = [&](const Score& score) {
    return score.games() == 2 * pairs || (sequential && sprt.conclusive(score));
  };

  // A sequential test should not start many more games than it is likely to need.
  const int atOnce = sequential ? std::min(2 * pairs, 64) : 2 * pairs;
  const Random random(config.seed, Stream::Openings, generation);
  const MatchPlan plan{
      .openings = randomOpenings(game, pairs, gate.openingPlies, random),
      .pairs = pairs,
      // Each net has the move at half of the tables.
      .tables = std::min(2 * best->bestBatch() - 1, (atOnce + team.size() - 1) / team.size()),
      .cutoff = cutoff,
      .enough = settled};
  const MatchResult match = playMatch(game, contestant(candidate), contestant(best), plan, team);

  const Score& score = match.score;
  return {.score = score,
          .accepted = score.games() > 0 &&
                      (sequential ? sprt.evidence(score) > 0 : score.share() >= gate.score),
          .cutShort = !settled(score),
          .workSeconds = match.workSeconds};
}

}  // namespace btz
