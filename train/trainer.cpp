#include "train/trainer.h"

#include <spdlog/spdlog.h>

#include "base/scope_exit.h"
#include "train/snapshots.h"

namespace btz {

Trainer::Trainer(RunDirectory& directory, Backend backend, double started)
    : config_(directory.config()),
      game_(config_.game),
      directory_(directory),
      backend_(std::move(backend)),
      learner_(backend_.makeLearner(config_)),
      state_(initialState()),
      bestNet_(backend_.makeNet(state_.best)),
      buffer_(directory.loadBuffer()),
      budget_(config_.stop, state_.progress.seconds, started),
      team_(config_.threads) {
  const int batch = config_.selfPlayBatch > 0 ? config_.selfPlayBatch : bestNet_->bestBatch();
  for (int thread = 0; thread < team_.size(); ++thread) {
    selfPlayers_.emplace_back(game_, config_.search, config_.selfPlay,
                              std::min(batch, config_.gamesPerThread));
  }
  if (progress().generation == 0) directory_.keepSnapshot(state_);
  save();
}

RunState Trainer::initialState() {
  if (std::optional<RunState> saved = directory_.savedState()) {
    learner_->restore(saved->learner);
    return std::move(*saved);
  }
  if (const auto& initial = directory_.initialNet()) learner_->startFrom(*initial);
  return {.progress = {}, .best = learner_->averaged(), .learner = learner_->state()};
}

bool Trainer::run(const std::atomic<bool>& interrupt, const Observer& observe) {
  bool completed = false;
  try {
    completed = runGenerations(interrupt, observe);
  } catch (...) {
    try {
      save();
    } catch (const std::exception& error) {
      spdlog::error("the run will resume from its last checkpoint: {}", error.what());
    }
    throw;
  }
  save();
  return completed;
}

bool Trainer::runGenerations(const std::atomic<bool>& interrupt, const Observer& observe) {
  for (bool last = finished(); !last;) {
    Generation generation = playAndLearn(interrupt);
    if (!interrupt) gate(generation, interrupt);
    if (interrupt) return false;
    commit(generation);
    if (observe) observe(generation.report);
    last = generation.last;
  }
  return true;
}

bool Trainer::finished() const {
  const Progress& totals = progress();
  const bool allLearned =
      totals.firstUnseen == totals.positions || stepsDue(config_, buffer_, totals) == 0;
  const bool allGated = totals.candidateSteps == totals.steps;
  return budget_.timeIsUp(totals) || (budget_.gamesLeft(totals) == 0 && allLearned && allGated);
}

Trainer::Generation Trainer::playAndLearn(const std::atomic<bool>& interrupt) {
  Generation generation{.report = {.totals = progress()},
                        .harvest = {.samples = SampleBlock(game_)}};
  Progress& totals = generation.report.totals;
  const Cutoff cutoff{.at = budget_.lastCall(totals), .flag = &interrupt};
  const std::uint64_t quota = std::min<std::uint64_t>(budget_.gamesLeft(totals),
                                                      1ULL * config_.gamesPerThread * team_.size());
  std::atomic<bool> learning = true;
  GameDealer dealer(config_.seed, totals.games, quota, budget_.timeAlone() ? &learning : nullptr);

  double learnSeconds = 0;
  const double workSeconds = team_.run([&](int thread) {
    if (thread == 0) {
      const ScopeExit stopExtraGames([&] { learning = false; });
      const Stopwatch watch;
      learn(generation, cutoff);
      learnSeconds = watch.seconds();
    }
    selfPlayers_[thread].play(*bestNet_, dealer, cutoff);
  });
  generation.harvest = dealer.harvest(game_);

  totals.generation += 1;
  totals.games += generation.harvest.games;
  totals.positions += generation.harvest.samples.size();
  totals.learnSeconds += learnSeconds;
  totals.selfPlaySeconds += workSeconds - learnSeconds;
  const bool outOfTime = now() >= cutoff.at || generation.harvest.games < quota ||
                         generation.report.lesson.steps < stepsDue(config_, buffer_, progress());
  if (outOfTime) totals.spentBudget = config_.stop.seconds;
  // With a budget in games, the last generation plays none, and learns from those before it.
  generation.last = outOfTime || quota == 0;
  return generation;
}

void Trainer::learn(Generation& generation, const Cutoff& cutoff) {
  const Lesson lesson =
      teach(*learner_, config_, buffer_, progress(), budget_.shareSpent(progress()), cutoff);
  generation.report.lesson = lesson;
  generation.learnerState = learner_->state();
  if (!allFinite(generation.learnerState)) throw Divergence();

  Progress& totals = generation.report.totals;
  totals.steps += lesson.steps;
  totals.samplesLearned += lesson.steps * config_.learner.batch;
  if (lesson.steps > 0) totals.firstUnseen = totals.positions;
}

void Trainer::gate(Generation& generation, const std::atomic<bool>& interrupt) {
  GenerationReport& report = generation.report;
  Progress& totals = report.totals;
  const bool due = generation.last || totals.generation % config_.gate.every == 0;
  if (!due || totals.steps == totals.candidateSteps) return;

  const Stopwatch watch;
  Model candidate = learner_->averaged();
  const std::shared_ptr<const Net> net = backend_.makeNet(candidate);
  report.quantisationGap =
      quantisationGap(candidate, *net, buffer_, Random(config_.seed, Stream::Probe, totals.steps));
  totals.gateSeconds += watch.seconds();

  if (config_.gate.mode != GateMode::Off) {
    const GateDecision decision = meetGate(config_, totals.generation, net, bestNet_, team_,
                                           {.at = budget_.end(), .flag = &interrupt});
    totals.gateSeconds += decision.workSeconds;
    if (decision.score.games() == 0) {
      if (!interrupt)
        spdlog::warn("The budget left no time to gate the last candidate; a higher one will.");
      return;
    }
    report.gate = decision;
    ++(decision.accepted ? totals.accepted : totals.refused);
  }
  totals.candidateSteps = totals.steps;
  totals.slowGateSeconds = std::max(0.9 * totals.slowGateSeconds, watch.seconds());
  if (report.gate && !report.gate->accepted) return;
  generation.best = std::move(candidate);
  generation.bestNet = net;
  totals.bestGeneration = totals.generation;
}

void Trainer::commit(Generation& generation) {
  GenerationReport& report = generation.report;
  const double seconds = budget_.seconds();
  report.totals.threadSeconds += (seconds - report.totals.seconds) * team_.size();
  report.totals.seconds = seconds;
  report.games = generation.harvest.games;
  report.whiteWins = generation.harvest.whiteWins;
  report.plies = generation.harvest.plies;
  report.window = buffer_.window().size();
  directory_.appendMetrics(metricsLine(report));

  buffer_.add(std::move(generation.harvest.samples));
  state_.progress = report.totals;
  state_.learner = std::move(generation.learnerState);
  if (generation.best) {
    state_.best = std::move(*generation.best);
    bestNet_ = generation.bestNet;
  }

  if (generation.last || snapshotIsDue(config_.snapshots, progress().generation)) {
    directory_.keepSnapshot(state_);
  }
  if (sinceSave_.seconds() >= config_.checkpointSeconds) save();
}

void Trainer::save() {
  directory_.save(state_, buffer_);
  sinceSave_ = {};
}

}  // namespace btz
