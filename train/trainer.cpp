#include "train/trainer.h"

#include "base/log.h"

namespace btz {
namespace {

Ending endingOf(const GenerationPlan& plan, const NewGames& games, const TrainStats& training) {
  if (now() >= plan.deadline.at || games.cutShort || training.cutShort) return Ending::OutOfTime;
  // With a budget in games, the last generation plays none, and learns from those before it.
  return plan.gamesLeft == 0 ? Ending::OutOfGames : Ending::NotYet;
}

}  // namespace

bool Trainer::runGenerations(const std::atomic<bool>& interrupt, const Observer& observe) {
  for (Ending ending = Ending::NotYet; ending == Ending::NotYet;) {
    const GenerationPlan plan = run_.budget().plan(run_.totals(), interrupt);

    // The best net plays, while the learner works on the games of earlier generations.
    auto [games, update] = source_.playWhile(plan, *run_.best(), [&](ForkJoin& threads) {
      return learner_->train(plan, run_.buffer(), threads);
    });
    ending = endingOf(plan, games, update.stats);

    // The candidate meets the best net, and now and then an earlier one.
    GateDecision decision =
        gate_.judge(plan, std::move(update.candidate), run_.incumbents(), ending != Ending::NotYet);
    if (interrupt) return false;

    // The games join the buffer, and an accepted candidate plays the next ones.
    const Diagnostics diagnostics = diagnose(update.stats, decision);
    const GenerationMetrics metrics =
        run_.commit(std::move(games), std::move(update), std::move(decision), diagnostics, ending);
    if (totals().bestGeneration == plan.generation)
      source_.publish(run_.bestModel(), plan.generation);

    if (sinceSave_.seconds() >= config_.checkpointSeconds) save();
    if (observe) observe(metrics);
  }
  return true;
}

Trainer::Trainer(RunStore& store, const Backend& backend, double started)
    : config_(store.config()),
      family_(familyOf(backend.families, config_.net)),
      pool_(config_.threads),
      learner_(backend.makeLearner(config_.learnerSpec(family_))),
      run_(store, store.takeOrigin(), *learner_, backend.netMaker(config_.inference), config_.stop,
           started, config_.threads),
      source_({.seed = config_.seed,
               .selfPlay = config_.selfPlay,
               .playsLocally = config_.playsLocally,
               .workers = config_.workers,
               .samplesLearned = 1.0 * config_.learner.maxSteps * config_.learner.batch,
               .jobThreads = config_.learner.threads},
              store.layout(), run_.totals(), run_.bestModel(), *run_.best(), pool_),
      gate_(Game(config_.game), config_.gate, config_.selfPlay, config_.seed,
            backend.netMaker(config_.inference), pool_) {
  save();
}

bool Trainer::train(const std::atomic<bool>& interrupt, const Observer& observe) {
  bool completed = false;
  try {
    if (config_.exactPositions > 0 && !finished()) {
      testSet_ = solveTestSet(Game(config_.game), config_.exactPositions,
                              {.at = run_.budget().end(), .flag = &interrupt}, pool_);
    }
    run_.endStartup();
    completed = finished() || runGenerations(interrupt, observe);
  } catch (...) {
    try {
      save();
    } catch (const std::exception& error) {
      logMessage(LogLevel::Error,
                 fmt::format("the run will resume from its last checkpoint: {}", error.what()));
    }
    throw;
  }
  save();
  if (completed) source_.announceEnd();
  return completed;
}

bool Trainer::finished() const {
  const RunTotals& done = totals();
  const bool allLearned =
      done.firstUnseen == done.positions || learner_->stepsDue(run_.buffer(), done) == 0;
  const bool allGated =
      done.candidateSteps == done.steps && !gate_.owesAnchorMatch(done, run_.incumbents());
  const Budget& budget = run_.budget();
  return budget.timeIsUp(done) || (budget.gamesLeft(done) == 0 && allLearned && allGated);
}

Diagnostics Trainer::diagnose(const TrainStats& training, const GateDecision& decision) const {
  Diagnostics diagnostics;
  const Net* best = run_.best().get();
  if (decision.restoresAnchor) best = run_.incumbents().anchor.get();
  if (const auto& candidate = decision.candidate) {
    const Random random(config_.seed, Stream::Probe, totals().steps + training.steps);
    diagnostics.quantisationGap = quantisationGap(*candidate, family_, run_.buffer(), random);
    if (decision.accepted) best = candidate->net.get();
  }
  if (testSet_ && testSet_->size() > 0) diagnostics.exact = testSet_->withoutSearch(*best);
  return diagnostics;
}

void Trainer::save() {
  source_.whileSaving(totals().generation, [this] { run_.save(); });
  sinceSave_ = {};
}

}  // namespace btz
