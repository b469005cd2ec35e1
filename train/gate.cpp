#include "train/gate.h"

#include "arena/openings.h"
#include "arena/players/players.h"
#include "base/log.h"
#include "mcts/search.h"

namespace btz {

GateDecision Gate::judge(const GenerationPlan& plan, std::optional<Model> candidate,
                         const Incumbents& incumbents, bool last) {
  if (plan.gateDeadline.flagged()) return {};
  GateDecision decision;
  if (candidate && (last || plan.generation % options_.every == 0)) {
    const bool meetsBest = options_.mode != GateMode::Off;
    decision = admit(plan, std::move(*candidate), meetsBest ? incumbents.best : nullptr);
  }

  const int usualPairs = options_.usesAnchor() ? anchorSchedule_.pairsDue(plan.totals, last) : 0;
  const int anchorPairs = std::max(usualPairs, anchorSchedule_.trialPairsDue(plan.totals, last));
  const auto nextBest =
      decision.candidate && decision.accepted ? decision.candidate->net : incumbents.best;
  if (anchorPairs > 0 && nextBest != incumbents.anchor) {
    AnchorMatch match = playAnchor(plan, anchorPairs, nextBest, incumbents.anchor);
    if (usualPairs == 0) match.verdict = trialVerdict(match.score);
    const bool weaker = match.verdict == AnchorVerdict::Weaker;
    decision.accepted = decision.accepted && !weaker;
    decision.restoresAnchor = weaker && incumbents.best != incumbents.anchor;
    decision.workSeconds += match.workSeconds;
    if (match.score.games() > 0) decision.anchor = match;
  }

  if (!decision.match || decision.match->score.games() > 0) return decision;
  if (!plan.gateDeadline.flagged()) {
    logWarning("The budget left no time to gate the last candidate; a higher one will.");
  }
  return {.workSeconds = decision.workSeconds};
}

bool Gate::owesAnchorMatch(const RunTotals& totals, const Incumbents& incumbents) const {
  return options_.usesAnchor() && incumbents.best != incumbents.anchor &&
         totals.anchorPositions != totals.positions;
}

GateDecision Gate::admit(const GenerationPlan& plan, Model candidate,
                         const std::shared_ptr<const Net>& best) {
  const Stopwatch watch;
  const std::shared_ptr<const Net> net = makeNet_(candidate);
  GateDecision decision{.candidate = Candidate{std::move(candidate), net},
                        .accepted = true,
                        .workSeconds = watch.seconds()};
  if (best) {
    decision.match = play(plan.generation, net, best, plan.gateDeadline);
    decision.accepted = decision.match->accepted;
    decision.workSeconds += decision.match->workSeconds;
  }
  decision.seconds = watch.seconds();
  return decision;
}

GateMatch Gate::play(std::uint64_t generation, const std::shared_ptr<const Net>& candidate,
                     const std::shared_ptr<const Net>& best, const Deadline& deadline) {
  // Showing that a candidate is better by a few Elo takes thousands of games. Showing that it is
  // not much worse takes dozens, and that is all that self-play needs.
  const Sprt sprt(-options_.eloMargin, 0, options_.errorRate);
  const bool sequential = options_.mode == GateMode::Sprt;
  const int pairs = (options_.games + 1) / 2;
  const auto settled = [&](const Score& score) {
    return score.games() == 2 * pairs || (sequential && sprt.conclusive(score));
  };

  // A sequential test should not start many more games than it is likely to need.
  const int atOnce = sequential ? std::min(2 * pairs, 64) : 2 * pairs;

  const MatchResult match =
      playPairs(generation, candidate, best,
                {.pairs = pairs, .deadline = deadline, .enough = settled}, atOnce);

  const Score& score = match.score;
  return {.score = score,
          .accepted = settled(score) &&
                      (sequential ? sprt.llr(score) > 0 : score.share() >= options_.score),
          .cutShort = !settled(score),
          .workSeconds = match.workSeconds};
}

AnchorMatch Gate::playAnchor(const GenerationPlan& plan, int pairs,
                             const std::shared_ptr<const Net>& net,
                             const std::shared_ptr<const Net>& anchor) {
  const Stopwatch watch;
  // Not on the openings by which this generation's candidate was chosen.
  const MatchResult match = playPairs(~plan.generation, net, anchor,
                                      {.pairs = pairs, .deadline = plan.gateDeadline}, 2 * pairs);
  return {.score = match.score,
          .verdict = anchorVerdict(match.score),
          .seconds = watch.seconds(),
          .workSeconds = match.workSeconds};
}

NextOpening Gate::openingsOf(std::uint64_t number) {
  Random random(seed_, Stream::Openings, number);
  if (book_)
    return [book = book_, random]() mutable { return (*book)[random.below(book->size())]; };
  RandomOpenings openings(game_, options_.openingPlies, random);
  if (openings.plies() < options_.openingPlies && !std::exchange(warnedOfOpenings_, true)) {
    logWarning(
        "Random games are decided before gate.opening_plies, so the gate's openings have {}.",
        openings.plies());
  }
  return openings;
}

MatchResult Gate::playPairs(std::uint64_t number, const std::shared_ptr<const Net>& first,
                            const std::shared_ptr<const Net>& second, MatchPlan plan,
                            int gamesAtOnce) {
  const auto contestant = [&](const std::shared_ptr<const Net>& net) {
    return Contestant{
        .player = netPlayer(game_, net, search_, Search::capacityForVisits(options_.nodes)),
        .limits = {.nodes = options_.nodes}};
  };
  plan.openings = openingsOf(number);
  // Each net is to move in half of a thread's games.
  plan.slots = std::min(2 * second->preferredBatchSize() - 1,
                        (gamesAtOnce + pool_.size() - 1) / pool_.size());
  plan.seed = Random(seed_, Stream::Player, number).bits();
  return playMatch(game_, contestant(first), contestant(second), plan, pool_);
}

}  // namespace btz
