#include "train/game_source.h"

#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr double kLeastPollSeconds = 0.01;
constexpr double kSecondsBeforeWarning = 120;
/// About how many generations may pass while a worker plays one shard.
constexpr std::uint64_t kGenerationsInShard = 8;
constexpr int kGenerationsBehindBeforeWarning = 3;
constexpr double kSecondsBetweenWarnings = 600;

}  // namespace

GameSource::GameSource(const Options& options, const RunLayout& run, const RunTotals& totals,
                       const Contender& best)
    : game_(best.model.game),
      options_(options),
      players_(makeSelfPlayers(game_, options.selfPlay, *best.net,
                               options.playsLocally ? options.threads : 0)),
      inbox_(run, game_, options.workers.maxAge, totals.generation),
      publisher_(run, best.model, totals.bestGeneration) {}

std::uint64_t GameSource::gamesInGeneration() const {
  return static_cast<std::uint64_t>(options_.selfPlay.gamesPerThread) * options_.threads;
}

LocalPlay GameSource::begin(const GenerationPlan& plan, const Net& net) {
  // What workers play need not be played here, which leaves the threads to the learner.
  const std::uint64_t ownShare = gamesInGeneration() - std::min(gamesInGeneration(), workersGames_);
  return {.plan = plan,
          .net = net,
          .players = players_,
          .seed = options_.seed,
          .quota = std::min(plan.gamesLeft, ownShare),
          .playsOn = plan.timeAlone && workersGames_ == 0};
}

NewGames GameSource::collect(const LocalPlay& played) {
  const GenerationPlan& plan = played.plan;
  NewGames games{.batch = played.queue.finished(game_), .workSeconds = played.workSeconds};
  games.cutShort = options_.playsLocally && games.batch.games < played.quota;
  if (plan.gamesLeft == 0) return games;
  addWorkersGames(games, plan);
  workersGames_ = games.workers.games;
  if (games.batch.games < plan.gamesLeft) warnIfBehind(games.shardsLeft);
  return games;
}

void GameSource::warnIfBehind(std::uint64_t shardsLeft) {
  generationsBehind_ = shardsLeft > 0 ? generationsBehind_ + 1 : 0;
  if (generationsBehind_ < kGenerationsBehindBeforeWarning || now() < nextWarning_) return;
  nextWarning_ = now() + kSecondsBetweenWarnings;
  logWarning(
      "The learner cannot keep up with the workers, and leaves {} of their shards waiting. Give "
      "the trainer more threads, set workers.cores or raise selfplay.simulations, or use fewer "
      "workers.",
      shardsLeft);
}

void GameSource::addWorkersGames(NewGames& games, const GenerationPlan& plan) {
  GameBatch& batch = games.batch;
  // The limit is on the workers' samples alone, or local games could leave no room for theirs.
  const std::size_t mostSamples =
      batch.samples.size() +
      static_cast<std::size_t>(1 + options_.samplesLearned / options_.workers.minReuse);
  const auto stillWanted = [&]() -> Inbox::Request {
    return {.generation = plan.generation,
            .bestGeneration = plan.totals.bestGeneration,
            .games = plan.gamesLeft - std::min(plan.gamesLeft, batch.games),
            .samples = mostSamples - std::min(mostSamples, batch.samples.size())};
  };
  const auto enough = [&] {
    // A generation waits for a share of all workers. If each shard made a generation, the net would
    // change so often that most workers' games were stale on arrival.
    const bool fromMany = games.workers.shards * kGenerationsInShard >= inbox_.activeWorkers();
    return options_.playsLocally || stillWanted().games == 0 || stillWanted().samples == 0 ||
           (batch.games >= gamesInGeneration() && fromMany);
  };

  double warnAfter = kSecondsBeforeWarning;
  for (const Stopwatch waited;; backOff(waited, kLeastPollSeconds)) {
    const Inbox::Delivery delivery = inbox_.take(stillWanted());
    batch.append(delivery.batch);
    games.workers += delivery.counts;
    games.shardsLeft = delivery.shardsLeft;
    if (enough() || plan.deadline.reached()) break;
    if (batch.games == 0 && waited.seconds() > warnAfter) {
      logWarning("No worker has sent games for {}.", clockText(warnAfter));
      warnAfter *= 4;
    }
  }
  batch.samples.shrinkToFit();
  games.activeWorkers = inbox_.activeWorkers();
}

void GameSource::whileSaving(std::uint64_t generation, const std::function<void()>& save) const {
  inbox_.sync();
  save();
  inbox_.forgetUpTo(generation);
}

}  // namespace btz
