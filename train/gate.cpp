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
  // With self-play's own noise. Without it, the slight leanings of an untrained net become a firm
  // style, which can beat every net that learns from its games, and hold a run at its start.
  const auto contestant = [&](const std::shared_ptr<const Net>& net) {
    return Contestant{
        .player = netPlayer(game, net, config.search, Search::capacityForVisits(gate.nodes)),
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

  const MatchPlan plan{
      .openings = randomOpenings(game, pairs, gate.openingPlies,
                                 Random(config.seed, Stream::Openings, generation)),
      .pairs = pairs,
      // Each net has the move at half of the tables.
      .tables = std::min(2 * best->bestBatch() - 1, (atOnce + team.size() - 1) / team.size()),
      .seed = Random(config.seed, Stream::Player, generation).bits(),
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
