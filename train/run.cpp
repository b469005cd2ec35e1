#include "train/run.h"

#include "train/trial.h"

namespace btz {
namespace {

RunState initialState(RunOrigin& origin, const Lineage& lineage, Learner& learner) {
  std::optional<RunState>& saved = origin.saved;
  if (saved && !saved->learner.empty()) {
    learner.restore(saved->learner);
    return std::move(*saved);
  }
  const auto netFrom = [&](const std::optional<Model>& start) {
    if (start) learner.growFrom(*start);
    Model net = learner.averaged();
    if (start) net.build = start->build;
    net.widthsFollowBudget = lineage.widthsFollowBudget;
    net.trainedGames = saved && start ? start->trainedGames : lineage.games;
    return net;
  };
  if (saved) {
    saved->fallback = netFrom(saved->fallback);
    saved->best = netFrom(saved->best);
    saved->learner = learner.state();
    saved->totals.stepsBeforeOptimiser = saved->totals.steps;
    return std::move(*saved);
  }
  // Learning from recorded games can harm the net of init_from, so the fallback is from before it.
  const std::optional<Model>& initial = origin.initialNet;
  const std::optional<Model>& pretrained = origin.pretrainedNet;
  const Model fallback = netFrom(initial ? initial : pretrained);
  const Model best = initial && pretrained ? netFrom(pretrained) : fallback;
  return {.totals = {.earlierGames = lineage.games},
          .best = best,
          .fallback = fallback,
          .learner = learner.state()};
}

}  // namespace

Run::Run(RunStore& store, Learner& learner, const MakeNet& makeNet, double started)
    : store_(store) {
  const Config& config = store.config();
  RunOrigin origin = store.takeOrigin();
  RunState state = initialState(origin, config.lineage, learner);
  totals_ = state.totals;
  totals_.onTrial = !config.initFrom.empty() && config.gate.usesFallback() && trialGoesOn(totals_);
  nets_.best = contenderOf(std::move(state.best), makeNet);
  nets_.fallback = state.fallback.weights == nets_.best->model.weights
                       ? nets_.best
                       : contenderOf(std::move(state.fallback), makeNet);
  learnerState_ = std::move(state.learner);
  buffer_ = std::move(origin.buffer);
  budget_ = Budget(config.stop, totals_.seconds, started);
  if (totals_.generation == 0) store_.keepSnapshot(0, result().model);
}

RunTotals Run::totalsAfter(const Generation& generation) const {
  const NewGames& games = generation.games;
  const TrainStats& training = generation.update.stats;
  const GateDecision& gate = generation.gate;
  const FallbackMatch& fallback = generation.fallback;
  const Incumbents& nets = generation.nets;
  RunTotals after = totals_;
  after.generation += 1;

  after.steps += training.steps;
  after.samplesLearned += training.samples;
  if (training.steps > 0) after.firstUnseen = totals_.positions;

  after.games += games.batch.games;
  after.positions += games.batch.samples.size();
  after.workers += games.workers;

  if (gate.candidate) {
    after.candidateSteps = after.steps;
    after.slowGateSeconds = std::max(0.9 * after.slowGateSeconds, gate.seconds);
  }
  if (gate.match) ++(nets.best == gate.candidate ? after.accepted : after.refused);
  if (fallback.score.games() > 0) {
    after.fallbackPositions = totals_.positions;
    after.fallbackMatchSeconds = fallback.seconds;
  }
  after.onTrial = totals_.onTrial && nets.fallback == nets_.fallback;
  if (nets.best != nets_.best || after.onTrial != totals_.onTrial)
    after.bestGeneration = after.generation;

  after.seconds = budget_.seconds();
  after.startupSeconds = startupSeconds_;
  after.threadSeconds += (after.seconds - totals_.seconds) * store_.config().threads;
  after.selfPlaySeconds += games.workSeconds;
  after.learnSeconds += training.seconds;
  after.gateSeconds += gate.workSeconds + fallback.workSeconds;
  if (generation.ending == Ending::OutOfTime) after.spentBudget = budget_.limits().seconds;
  return after;
}

void Run::commit(Generation& generation) {
  generation.window = buffer_.window().size();
  generation.totals = totalsAfter(generation);
  // This comes first, so that a failure to write leaves the run as it was.
  store_.appendMetrics(generation);

  buffer_.add(std::move(generation.games.batch.samples));
  totals_ = generation.totals;
  learnerState_ = std::move(generation.update.state);
  nets_ = generation.nets;
  if (generation.ending != Ending::NotYet ||
      snapshotIsDue(store_.config().snapshots, totals_.generation)) {
    store_.keepSnapshot(totals_.generation, result().model);
  }
}

}  // namespace btz
