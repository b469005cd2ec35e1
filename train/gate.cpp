#include "train/gate.h"

#include "base/system/log.h"

namespace btz {

GateDecision Gate::judge(const GenerationPlan& plan, std::optional<Model> candidate,
                         const ContenderPointer& best, bool last) {
  const bool due = candidate && (last || plan.generation % options_.every == 0);
  if (!due || plan.gateDeadline.flagged()) return {.winner = best};

  const Stopwatch watch;
  const ContenderPointer contender = contenderOf(std::move(*candidate), makeNet_);
  GateDecision decision{
      .candidate = contender, .winner = contender, .workSeconds = watch.seconds()};
  if (options_.mode != GateMode::Off) {
    const GateMatch match = play(plan.generation, contender->net, best->net, plan.gateDeadline);
    decision.workSeconds += match.workSeconds;
    if (match.score.games() == 0) {
      if (!plan.gateDeadline.flagged())
        logWarning("The budget left no time to gate the last candidate; a higher one will.");
      return {.winner = best, .workSeconds = decision.workSeconds};
    }
    decision.match = match;
    if (!match.accepted) decision.winner = best;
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
      matches_.play(generation, candidate, best,
                    {.pairs = pairs, .deadline = deadline, .enough = settled}, atOnce);

  const Score& score = match.score;
  return {.score = score,
          .accepted = settled(score) &&
                      (sequential ? sprt.llr(score) > 0 : score.share() >= options_.score),
          .cutShort = !settled(score),
          .workSeconds = match.workSeconds};
}

}  // namespace btz
