#include "selfplay/workers/worker.h"

#include "base/input_error.h"
#include "base/scope_exit.h"
#include "base/system/log.h"
#include "base/text.h"
#include "selfplay/workers/polling.h"

namespace btz {
namespace {

constexpr double kPollSeconds = 0.1;
constexpr int kMostFailuresInARow = 5;
constexpr std::uint64_t kMostGamesInShard = 20'000;

}  // namespace

bool Worker::work(const std::atomic<bool>& interrupt) {
  TaskThread playing;
  playing.start([this] {
    const ScopeExit stopPolling([this] { stopping_ = true; });
    keepPlaying();
  });
  {
    const ScopeExit stopPlaying([this] { stopping_ = true; });
    runEnded_ = pollTrainer(interrupt);
  }
  playing.wait();
  return runEnded_;
}

bool Worker::pollTrainer(const std::atomic<bool>& interrupt) {
  std::optional<TrainerStatus> last;
  RepeatedWarning warning;
  Stopwatch sinceNewNet;
  for (Stopwatch silence; !interrupt && !stopping_; backOff(sinceNewNet, kPollSeconds)) {
    try {
      const std::optional<TrainerStatus> status = readTrainerStatus(run_);
      if (status && status != last) {
        if (status->ended) return true;
        // This tells the trainer that there is someone to publish nets for.
        fs::create_directory(run_.inbox());
        // The first status may be a dead trainer's, so only a change of it starts the work.
        if (last) updateJob(*status);
        if (!last || last->net != status->net) sinceNewNet = {};
        last = status;
        silence = {};
      }
    } catch (const std::runtime_error& error) {
      // On a shared file system, a file that is being replaced can be unreadable for a moment.
      warning.tryingAgain(error.what());
    }
    if (silence.seconds() > options_.timeoutSeconds) {
      throw std::runtime_error(fmt::format("no trainer has been heard from in {} for {}",
                                           run_.root.string(), clockText(silence.seconds())));
    }
  }
  return false;
}

void Worker::updateJob(const TrainerStatus& status) {
  const std::shared_ptr<const Job> before = job_.get();
  const bool sameTrainer = before && before->status.start == status.start;
  if (!status.net || (sameTrainer && before->status.net == status.net)) return;

  const Settings settings = sameTrainer ? before->settings : options_.readSettings();
  const std::string& game = settings.game.name();
  const Model model = loadModel(run_.workersNet());
  if (model.game.name() != game) throw InputError("the run's net is of another game");
  if (!sameTrainer) {
    logInfo("Playing {} for {} on {} threads, as worker {:016x}.", game, run_.root.string(),
            options_.threads, id_);
  }
  job_.set(std::make_shared<Job>(
      Job{.status = status, .settings = settings, .net = settings.makeNet(model)}));
}

void Worker::keepPlaying() {
  ThreadPool pool(options_.threads);
  TaskThread writer;
  std::vector<SelfPlayer> players;
  std::optional<std::uint64_t> playersAreFor;
  while (!stopping_) {
    const std::shared_ptr<const Job> job = job_.get();
    if (!job) {
      sleepFor(kPollSeconds);
      continue;
    }
    const Settings& settings = job->settings;
    const Net& net = *job->net;
    if (std::exchange(playersAreFor, job->status.start) != job->status.start) {
      players = makeSelfPlayers(settings.game, settings.selfPlay, net, pool.size());
    }
    const auto games = static_cast<std::uint64_t>(settings.selfPlay.gamesPerThread) * pool.size();
    // The id makes a seed that no other worker has, nor the trainer.
    GameQueue queue(settings.seed ^ id_, totals_.games, std::min(kMostGamesInShard, games));
    pool.run([&](int thread) { players[thread].play(net, queue, {.flag = &stopping_}); });
    send(*job, queue.finished(settings.game), writer);
  }
  writer.wait();
}

void Worker::send(const Job& job, GameBatch batch, TaskThread& writer) {
  writer.wait();
  for (const Stopwatch waited; std::ssize(untaken_) >= job.settings.workers.backlog;) {
    if (stopping_) return;
    refreshFolder(run_.inbox());
    const auto gone = [](const fs::path& path) {
      std::error_code unreadable;
      return !fs::exists(path, unreadable) && !unreadable;
    };
    if (std::erase_if(untaken_, gone) == 0) backOff(waited, kPollSeconds);
  }
  if (batch.games == 0 || runEnded_) return;

  const ShardName name{.generation = job.status.net.value_or(0),
                       .worker = id_,
                       .sequence = ++totals_.shards,
                       .games = batch.games};
  totals_.games += batch.games;
  totals_.positions += batch.samples.size();
  writer.start([this, name, runId = job.status.runId, games = std::move(batch)] {
    logMessage(LogLevel::Debug, fmt::format("sending {}", name.text()));
    try {
      untaken_.push_back(writeShard(run_.inbox(), name, runId, games));
      failuresInARow_ = 0;
    } catch (const std::system_error& error) {
      if (++failuresInARow_ == kMostFailuresInARow) throw;
      // It may have arrived all the same, so sending it again could double it.
      logWarning("{}; going on without these games", error.what());
    }
  });
}

}  // namespace btz
