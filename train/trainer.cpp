#include "train/trainer.h"

#include "base/system/log.h"
#include "train/scheduler.h"

namespace btz {
namespace {

Ending endingOf(const GenerationPlan& plan, const NewGames& games, const TrainStats& training) {
  if (now() >= plan.deadline.at || games.cutShort || training.cutShort) return Ending::OutOfTime;
  if (plan.generationsLeft == 1) return Ending::OutOfGenerations;
  // With a budget in games, the last generation plays none, and learns from those before it.
  return plan.gamesLeft == 0 ? Ending::OutOfGames : Ending::NotYet;
}

}  // namespace

bool Trainer::runGenerations(const std::atomic<bool>& interrupt, const Observer& observe) {
  for (Ending ending = Ending::NotYet; ending == Ending::NotYet;) {
    const GenerationPlan plan = run_.budget().plan(run_.totals(), interrupt);
    const Incumbents& nets = run_.nets();

    // The best net plays, while the learner works on the games of earlier generations.
    LocalPlay play = source_.begin(plan, *nets.best->net);
    LearnerUpdate update;
    learnWhilePlaying(pool_, config_.learner.threads, &play, [&](ForkJoin& threads) {
      update = learner_->train(plan, run_.buffer(), threads);
    });
    Generation next{.games = source_.collect(play), .update = std::move(update)};
    ending = next.ending = endingOf(plan, next.games, next.update.stats);

    // The candidate meets the best net, and now and then the winner meets the fallback.
    const bool last = ending != Ending::NotYet;
    next.gate = gate_.judge(plan, candidateOf(next.update), nets.best, last);
    next.fallback = fallback_.check(plan, next.gate.winner, nets.fallback, last);
    next.nets = nets.after(next.gate.winner, next.fallback.verdict);
    if (interrupt) return false;

    // The games join the buffer, and the new best net plays the next ones.
    next.diagnostics = diagnose(next);
    run_.commit(next);
    if (totals().bestGeneration == plan.generation)
      source_.publish(next.nets.best->model, plan.generation);

    if (sinceSave_.seconds() >= config_.checkpointSeconds) save();
    if (observe) observe(next);
  }
  return true;
}

Trainer::Trainer(RunStore& store, const Backend& backend, double started)
    : config_(store.config()),
      family_(familyOf(backend.families, config_.net)),
      pool_(config_.threads),
      learner_(backend.makeLearner(config_.learnerSpec(family_))),
      run_(store, *learner_, backend.netMaker(config_.inference), started),
      source_({.seed = config_.seed,
               .threads = config_.threads,
               .selfPlay = config_.selfPlay,
               .playsLocally = config_.playsLocally,
               .workers = config_.workers,
               .samplesLearned = 1.0 * config_.learner.maxSteps * config_.learner.batch},
              store.layout(), totals(), *run_.nets().best),
      matches_{Game(config_.game).withLookAhead(config_.selfPlay.search.lookAhead),
               config_.selfPlay,
               config_.gate.nodes,
               config_.gate.openingPlies,
               config_.seed,
               pool_},
      gate_(config_.gate, matches_, backend.netMaker(config_.inference)),
      fallback_(config_.gate.usesFallback(), matches_) {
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
      done.candidateSteps == done.steps && !fallback_.owesMatch(done, run_.nets());
  const Budget& budget = run_.budget();
  return budget.timeIsUp(done) || budget.generationsLeft(done) == 0 ||
         (budget.gamesLeft(done) == 0 && allLearned && allGated);
}

std::optional<Model> Trainer::candidateOf(LearnerUpdate& update) const {
  if (update.candidate) {
    update.candidate->widthsFollowBudget = config_.lineage.widthsFollowBudget;
    update.candidate->trainedGames = config_.lineage.games + totals().games;
  }
  return std::move(update.candidate);
}

Diagnostics Trainer::diagnose(const Generation& generation) const {
  Diagnostics diagnostics;
  if (const auto& candidate = generation.gate.candidate) {
    const Random random(config_.seed, Stream::Probe,
                        totals().steps + generation.update.stats.steps);
    diagnostics.quantisationGap = quantisationGap(*candidate, family_, run_.buffer(), random);
  }
  if (testSet_ && testSet_->size() > 0)
    diagnostics.exact = testSet_->withoutSearch(*generation.nets.best->net);
  return diagnostics;
}

void Trainer::save() {
  source_.whileSaving(totals().generation, [this] { run_.save(); });
  sinceSave_ = {};
}

}  // namespace btz
