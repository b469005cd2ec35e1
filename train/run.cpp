#include "train/run.h"

namespace btz {
namespace {

RunState initialState(RunOrigin& origin, const Lineage& lineage, Learner& learner) {
  if (std::optional<RunState>& saved = origin.saved) {
    learner.restore(saved->learner);
    return std::move(*saved);
  }
  const auto netFrom = [&](const std::optional<Model>& start) {
    if (start) learner.growFrom(*start);
    Model net = learner.averaged();
    if (start) net.build = start->build;
    net.widthsFollowBudget = lineage.widthsFollowBudget;
    net.trainedGames = lineage.games;
    return net;
  };
  // Recorded games can harm the net of init_from too, so that is the anchor as it came.
  const std::optional<Model>& initial = origin.initialNet;
  const std::optional<Model>& pretrained = origin.pretrainedNet;
  const Model anchor = netFrom(initial ? initial : pretrained);
  const Model best = initial && pretrained ? netFrom(pretrained) : anchor;
  return {.totals = {.earlierGames = lineage.games},
          .best = best,
          .anchor = anchor,
          .learner = learner.state()};
}

}  // namespace

Run::Run(RunStore& store, RunOrigin origin, Learner& learner, const MakeNet& makeNet,
         const StopOptions& stop, double started, int threads)
    : store_(store),
      state_(initialState(origin, store.config().lineage, learner)),
      bestNet_(makeNet(state_.best)),
      anchorNet_(state_.anchor.weights == state_.best.weights ? bestNet_ : makeNet(state_.anchor)),
      buffer_(std::move(origin.buffer)),
      budget_(stop, state_.totals.seconds, started),
      threads_(threads) {
  const Config& config = store.config();
  state_.totals.onTrial = !config.initFrom.empty() && config.gate.usesAnchor() &&
                          (totals().onTrial || totals().bestGeneration == 0);
  if (totals().generation == 0) store_.keepSnapshot(totals().generation, state_.result());
}

RunTotals Run::totalsAfter(const NewGames& games, const TrainStats& training,
                           const GateDecision& decision, Ending ending) const {
  RunTotals after = totals();
  after.generation += 1;

  after.steps += training.steps;
  after.samplesLearned += training.samples;
  if (training.steps > 0) after.firstUnseen = totals().positions;

  after.games += games.batch.games;
  after.positions += games.batch.samples.size();
  after.workers += games.workers;

  if (decision.candidate) {
    after.candidateSteps = after.steps;
    after.slowGateSeconds = std::max(0.9 * after.slowGateSeconds, decision.seconds);
  }
  if (decision.match) ++(decision.accepted ? after.accepted : after.refused);
  if (decision.accepted || decision.restoresAnchor) after.bestGeneration = after.generation;
  if (decision.anchor) {
    after.anchorPositions = totals().positions;
    after.anchorMatchSeconds = decision.anchor->seconds;
    if (after.onTrial && decision.anchor->verdict == AnchorVerdict::Stronger) {
      after.onTrial = false;
      after.bestGeneration = after.generation;
    }
  }

  after.seconds = budget_.seconds();
  after.startupSeconds = startupSeconds_;
  after.threadSeconds += (after.seconds - totals().seconds) * threads_;
  after.selfPlaySeconds += games.workSeconds;
  after.learnSeconds += training.seconds;
  after.gateSeconds += decision.workSeconds;
  if (ending == Ending::OutOfTime) after.spentBudget = budget_.limits().seconds;
  return after;
}

GenerationMetrics Run::commit(NewGames games, LearnerUpdate update, GateDecision decision,
                              const Diagnostics& diagnostics, Ending ending) {
  const GenerationMetrics metrics{
      .totals = totalsAfter(games, update.stats, decision, ending),
      .games = games.batch.games,
      .whiteWins = games.batch.whiteWins,
      .draws = bestModel().game.mayDraw() ? std::optional(games.batch.draws) : std::nullopt,
      .plies = games.batch.plies,
      .window = buffer_.window().size(),
      .activeWorkers = games.activeWorkers,
      .shardsLeft = games.shardsLeft,
      .training = update.stats,
      .gate = decision.match,
      .anchor = decision.anchor,
      .diagnostics = diagnostics};
  // First: if this fails, the run must be saved as it was before.
  store_.appendMetrics(metrics);

  buffer_.add(std::move(games.batch.samples));
  state_.totals = metrics.totals;
  state_.learner = std::move(update.state);
  if (decision.candidate && decision.accepted) {
    state_.best = std::move(decision.candidate->model);
    state_.best.widthsFollowBudget = state_.anchor.widthsFollowBudget;
    // This generation's games have not been learned from yet.
    state_.best.trainedGames = totals().earlierGames + totals().games - metrics.games;
    bestNet_ = decision.candidate->net;
  }
  if (decision.restoresAnchor) {
    state_.best = state_.anchor;
    bestNet_ = anchorNet_;
  } else if (decision.anchor && decision.anchor->verdict == AnchorVerdict::Stronger) {
    state_.anchor = state_.best;
    anchorNet_ = bestNet_;
  }
  if (ending != Ending::NotYet || snapshotIsDue(store_.config().snapshots, totals().generation)) {
    store_.keepSnapshot(totals().generation, state_.result());
  }
  return metrics;
}

}  // namespace btz
