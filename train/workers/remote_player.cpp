#include "train/workers/remote_player.h"

#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/scope_exit.h"
#include "base/text.h"
#include "train/self_players.h"
#include "train/workers/patience.h"

namespace btz {
namespace {

constexpr double kLookSeconds = 0.1;
constexpr int kMostFailuresInARow = 5;
constexpr std::uint64_t kMostGamesInShard = 20'000;

}  // namespace

RemotePlayer::RemotePlayer(RunLayout run, Options options, const ConfigSchema& schema,
                           MakeBackend makeBackend)
    : run_(std::move(run)),
      options_(std::move(options)),
      schema_(schema),
      makeBackend_(std::move(makeBackend)) {}

bool RemotePlayer::work(const std::atomic<bool>& interrupt) {
  Worker playing;
  playing.start([this] {
    const ScopeExit stopFollowing([this] { stopping_ = true; });
    keepPlaying();
  });
  {
    const ScopeExit stopPlaying([this] { stopping_ = true; });
    runEnded_ = follow(interrupt);
  }
  playing.wait();
  return runEnded_;
}

bool RemotePlayer::follow(const std::atomic<bool>& interrupt) {
  std::optional<Bulletin> last;
  RepeatedWarning warning;
  Stopwatch sinceNewNet;
  for (Stopwatch silence; !interrupt && !stopping_;
       pauseBeforeLookingAgain(sinceNewNet, kLookSeconds)) {
    try {
      const std::optional<Bulletin> bulletin = readBulletin(run_);
      if (bulletin && bulletin != last) {
        if (bulletin->ended) return true;
        // This tells the trainer that there is someone to lay out nets for.
        fs::create_directory(run_.inbox());
        // The first that we see may be a dead trainer's.
        if (last) takeUp(*bulletin);
        if (!last || last->net != bulletin->net) sinceNewNet = {};
        last = bulletin;
        silence = {};
      }
    } catch (const std::runtime_error& error) {
      // On a shared file system, a file that is being replaced can be unreadable for a moment.
      warning.tryingAgain(error.what());
    }
    if (silence.seconds() > options_.patienceSeconds) {
      throw std::runtime_error(fmt::format("no trainer has been heard from in {} for {}",
                                           run_.root.string(), clockText(silence.seconds())));
    }
  }
  return false;
}

void RemotePlayer::takeUp(const Bulletin& bulletin) {
  const std::shared_ptr<const Assignment> before = assignment_.get();
  const bool sameTrainer = before && before->bulletin.start == bulletin.start;
  if (!bulletin.net || (sameTrainer && before->bulletin.net == bulletin.net)) return;

  Config config = sameTrainer ? before->config
                              : schema_.parse(readFile(run_.config(), ConfigSchema::kMaxFileBytes),
                                              run_.config().string());
  config.threads = options_.threads;
  config.device = options_.device;
  const Model model = loadModel(run_.workersNet());
  if (model.game.name() != config.game) throw InputError("the run's net is of another game");
  if (!sameTrainer) {
    spdlog::info("Playing {} for {} on {} threads, as worker {:016x}.", config.game,
                 run_.root.string(), config.threads, id_);
  }
  assignment_.set(std::make_shared<Assignment>(Assignment{
      .bulletin = bulletin, .config = config, .net = makeBackend_(config).makeNet(model)}));
}

void RemotePlayer::keepPlaying() {
  ThreadTeam team(options_.threads);
  Worker writer;
  std::vector<SelfPlayer> players;
  std::optional<std::uint64_t> playersAreFor;
  while (!stopping_) {
    const std::shared_ptr<const Assignment> assignment = assignment_.get();
    if (!assignment) {
      sleepFor(kLookSeconds);
      continue;
    }
    const Config& config = assignment->config;
    const Net& net = *assignment->net;
    if (std::exchange(playersAreFor, assignment->bulletin.start) != assignment->bulletin.start) {
      players = selfPlayersFor(config, net);
    }
    // The id makes a seed that no other worker has, nor the trainer.
    GameDealer dealer(config.seed ^ id_, totals_.games,
                      std::min(kMostGamesInShard, gamesInGeneration(config)));
    team.run([&](int thread) { players[thread].play(net, dealer, {.flag = &stopping_}); });
    send(*assignment, dealer.harvest(Game(config.game)), writer);
  }
  writer.wait();
}

void RemotePlayer::send(const Assignment& assignment, Harvest harvest, Worker& writer) {
  writer.wait();
  for (const Stopwatch waited; std::ssize(untaken_) >= assignment.config.workers.backlog;) {
    if (stopping_) return;
    refreshFolder(run_.inbox());
    const auto gone = [](const fs::path& path) {
      std::error_code unreadable;
      return !fs::exists(path, unreadable) && !unreadable;
    };
    if (std::erase_if(untaken_, gone) == 0) pauseBeforeLookingAgain(waited, kLookSeconds);
  }
  if (harvest.games == 0 || runEnded_) return;

  const ShardName name{.generation = assignment.bulletin.net.value_or(0),
                       .worker = id_,
                       .sequence = ++totals_.shards,
                       .games = harvest.games};
  totals_.games += harvest.games;
  totals_.positions += harvest.samples.size();
  writer.start([this, name, runId = assignment.bulletin.runId, games = std::move(harvest)] {
    spdlog::debug("sending {}", name.text());
    try {
      untaken_.push_back(writeShard(run_.inbox(), name, runId, games));
      failuresInARow_ = 0;
    } catch (const std::system_error& error) {
      if (++failuresInARow_ == kMostFailuresInARow) throw;
      // It may have arrived all the same, so sending it again could double it.
      spdlog::warn("{}; going on without these games", error.what());
    }
  });
}

}  // namespace btz
