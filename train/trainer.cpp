#include "train/trainer.h"

#include <spdlog/spdlog.h>

#include "base/scope_exit.h"
#include "base/text.h"
#include "train/self_players.h"
#include "train/snapshots.h"

namespace btz {
namespace {

constexpr double kWorkerWaitSeconds = 0.01;
constexpr double kLongWaitSeconds = 120;
/// About how many generations may pass while a worker plays one shard.
constexpr std::uint64_t kGenerationsInShard = 8;
constexpr std::uint64_t kExamEffort = 50'000;

}  // namespace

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
      team_(config_.threads),
      selfPlayers_(config_.playsLocally ? selfPlayersFor(config_, *bestNet_)
                                        : std::vector<SelfPlayer>()),
      inbox_(directory.layout(), config_, progress().generation),
      herald_(directory.layout(), state_.best, progress().bestGeneration) {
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
  if (completed) herald_.announceEnd();
  return completed;
}

bool Trainer::runGenerations(const std::atomic<bool>& interrupt, const Observer& observe) {
  if (config_.exactPositions > 0 && !finished()) {
    // With the same questions for every seed, and a bound on what they may cost.
    const double mostSeconds = (budget_.end() - now()) / 10;
    exam_.emplace(game_, config_.exactPositions, kExamEffort, 0, team_,
                  Cutoff{.at = now() + mostSeconds, .flag = &interrupt});
  }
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
  const std::uint64_t gamesLeft = budget_.gamesLeft(totals);
  const std::uint64_t share = std::min(gamesLeft, gamesInGeneration(config_));
  std::atomic<bool> learning = true;
  GameDealer dealer(config_.seed, totals.games, share, budget_.timeAlone() ? &learning : nullptr);

  double learnSeconds = 0;
  const double workSeconds = team_.run([&](int thread) {
    if (thread == 0) {
      const ScopeExit stopExtraGames([&] { learning = false; });
      const Stopwatch watch;
      learn(generation, cutoff);
      learnSeconds = watch.seconds();
    }
    if (config_.playsLocally) selfPlayers_[thread].play(*bestNet_, dealer, cutoff);
  });
  generation.harvest = dealer.harvest(game_);
  totals.generation += 1;
  const bool shareIsPlayed = !config_.playsLocally || generation.harvest.games >= share;
  if (gamesLeft > 0) takeFromWorkers(generation, cutoff);

  totals.games += generation.harvest.games;
  totals.positions += generation.harvest.samples.size();
  totals.learnSeconds += learnSeconds;
  totals.selfPlaySeconds += workSeconds - learnSeconds;
  const bool outOfTime = now() >= cutoff.at || !shareIsPlayed ||
                         generation.report.lesson.steps < stepsDue(config_, buffer_, progress());
  if (outOfTime) totals.spentBudget = config_.stop.seconds;
  // With a budget in games, the last generation plays none, and learns from those before it.
  generation.last = outOfTime || gamesLeft == 0;
  return generation;
}

void Trainer::takeFromWorkers(Generation& generation, const Cutoff& cutoff) {
  Harvest& harvest = generation.harvest;
  const std::uint64_t gamesLeft = budget_.gamesLeft(progress());
  Progress& totals = generation.report.totals;
  const auto enough = [&] {
    // With a generation for each shard, the nets of many workers would age while they are played.
    const bool fromMany =
        (totals.workers.shards - progress().workers.shards) * kGenerationsInShard >=
        inbox_.activeWorkers();
    return config_.playsLocally || harvest.games >= gamesLeft || inbox_.full(harvest) ||
           (harvest.games >= gamesInGeneration(config_) && fromMany);
  };
  double warnAfter = kLongWaitSeconds;
  for (const Stopwatch waited;; pauseBeforeLookingAgain(waited, kWorkerWaitSeconds)) {
    inbox_.takeInto(harvest, gamesLeft, totals);
    if (enough() || cutoff.reached()) break;
    if (harvest.games == 0 && waited.seconds() > warnAfter) {
      spdlog::warn("No worker has sent games for {}.", clockText(warnAfter));
      warnAfter *= 4;
    }
  }
  harvest.samples.shrinkToFit();
  generation.report.activeWorkers = inbox_.activeWorkers();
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
  if (exam_ && exam_->size() > 0) {
    report.exact = exam_->withoutSearch(generation.best ? *generation.bestNet : *bestNet_);
  }
  directory_.appendMetrics(metricsLine(report));

  buffer_.add(std::move(generation.harvest.samples));
  state_.progress = report.totals;
  state_.learner = std::move(generation.learnerState);
  if (generation.best) {
    state_.best = std::move(*generation.best);
    bestNet_ = generation.bestNet;
    herald_.offer(state_.best, progress().bestGeneration);
  }

  if (generation.last || snapshotIsDue(config_.snapshots, progress().generation)) {
    directory_.keepSnapshot(state_);
  }
  if (sinceSave_.seconds() >= config_.checkpointSeconds) save();
}

void Trainer::save() {
  inbox_.sync();
  directory_.save(state_, buffer_);
  inbox_.forgetUpTo(progress().generation);
  sinceSave_ = {};
}

}  // namespace btz
