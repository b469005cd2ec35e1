#include "selfplay/workers/inbox.h"

#include "base/input_error.h"
#include "base/system/log.h"
#include "base/text.h"
#include "selfplay/workers/trainer_status.h"

namespace btz {
namespace {

/// A half-written shard that lies there this long is a dead worker's.
constexpr double kAbandonedSeconds = 600;
constexpr std::size_t kMostRefusedKept = 20;
constexpr std::uint64_t kRecentGenerations = 50;

bool isShard(const fs::path& path) { return ShardName::parse(path.filename()).has_value(); }

/// The generation that took a file of taken/, and its name before.
std::pair<std::uint64_t, std::string> takenBy(const fs::path& path) {
  const std::string name = path.filename();
  const std::size_t dash = name.find('-');
  return {parseInteger(name.substr(0, dash)).value_or(0), name.substr(dash + 1)};
}

}  // namespace

Inbox::Inbox(RunLayout run, Game game, int maxAge, std::uint64_t savedGeneration)
    : run_(std::move(run)), game_(std::move(game)), runId_(runIdOf(run_)), maxAge_(maxAge) {
  forgetUpTo(savedGeneration);
  for (const fs::path& path : filesIn(run_.taken())) {
    if (takenBy(path).first <= savedGeneration || !isShard(takenBy(path).second)) continue;
    fs::create_directory(run_.inbox());
    fs::rename(path, run_.inbox() / takenBy(path).second);
  }
}

Inbox::Delivery Inbox::take(const Request& request) {
  GameBatch batch{.samples = SampleBlock(game_)};
  WorkerCounts counts;
  std::uint64_t shardsLeft = 0;
  const std::uint64_t oldest = oldestNet(request.bestGeneration);
  for (const ShardName& shard : waiting(counts)) {
    const std::string name = shard.text();
    lastHeard_[shard.worker] = request.generation;
    if (shard.generation < oldest) {
      if (moveToTaken(name, request.generation)) counts.staleGames += shard.games;
    } else if (batch.games >= request.games || batch.samples.size() >= request.samples) {
      ++shardsLeft;
    } else {
      try {
        const GameBatch games = readShard(run_.inbox() / name, runId_, game_);
        if (!moveToTaken(name, request.generation)) continue;
        batch.append(games);
        counts.shards += 1;
        counts.games += games.games;
      } catch (const DamagedFile& error) {
        refuse(run_.inbox() / name, error.what(), counts);
      } catch (const InputError& error) {
        // It waits until it can be read, or has grown stale.
        unreadable_.tryingAgain(error.what());
      }
    }
  }
  const auto longAgo = [&](const auto& entry) {
    return entry.second + kRecentGenerations < request.generation;
  };
  std::erase_if(lastHeard_, longAgo);
  std::erase_if(takenLately_, longAgo);
  return {std::move(batch), counts, shardsLeft};
}

std::uint64_t Inbox::oldestNet(std::uint64_t bestGeneration) {
  if (bestNets_.empty() || bestNets_.back() != bestGeneration) bestNets_.push_back(bestGeneration);
  if (bestNets_.size() > maxAge_ + 1) bestNets_.pop_front();
  return bestNets_.size() > maxAge_ ? bestNets_.front() : 0;
}

std::vector<ShardName> Inbox::waiting(WorkerCounts& counts) {
  std::vector<ShardName> shards;
  std::map<std::string, double> partials;
  // An inbox that cannot be listed just now loses nothing by waiting.
  std::error_code unreadable;
  for (const fs::path& path : fs::directory_iterator(run_.inbox(), unreadable)) {
    const std::string name = path.filename();
    const auto shard = ShardName::parse(name);
    std::error_code gone;
    if (const auto target = targetOfPartial(path); target && isShard(*target)) {
      partials[name] = partials_.try_emplace(name, now()).first->second;
      if (now() - partials[name] > kAbandonedSeconds) fs::remove(path, gone);
    } else if (shard && (fs::is_regular_file(path, gone) || gone)) {
      shards.push_back(*shard);
    } else if (!name.starts_with('.')) {  // Hidden files are NFS's or a file manager's.
      refuse(path, path.string() + " is no shard", counts);
    }
  }
  partials_ = std::move(partials);
  std::ranges::sort(shards, {}, [](const ShardName& shard) {
    return std::tuple(~shard.generation, shard.sequence, shard.worker);
  });
  return shards;
}

bool Inbox::moveToTaken(const std::string& name, std::uint64_t generation) {
  const fs::path target = run_.taken() / fmt::format("{}-{}", generation, name);
  fs::create_directory(run_.taken());
  if (!takenLately_.emplace(name, generation).second) {
    fs::remove(run_.inbox() / name);
    return false;
  }
  std::error_code failure;
  fs::rename(run_.inbox() / name, target, failure);
  // Over NFS, a rename that was sent twice reports a failure although it has happened.
  if (!failure || fs::exists(target)) return true;
  if (failure == std::errc::no_such_file_or_directory) return false;
  throw fs::filesystem_error("cannot take a shard", run_.inbox() / name, failure);
}

void Inbox::refuse(const fs::path& path, const std::string& reason, WorkerCounts& counts) const {
  fs::create_directory(run_.refused());
  fs::path target = run_.refused() / path.filename();
  while (!isShard(path) && fs::exists(target)) target += '~';
  // Only shards are ever deleted: anything else may be somebody's only copy.
  const bool surplus = isShard(path) && filesIn(run_.refused()).size() >= kMostRefusedKept;
  std::error_code failure;
  if (surplus) {
    fs::remove(path, failure);
  } else {
    fs::rename(path, target, failure);
  }
  if (failure) return;
  logWarning("{}; it is {}", reason,
             surplus ? "deleted" : "set aside in " + run_.refused().string());
  ++counts.refusedFiles;
}

void Inbox::sync() const {
  for (const fs::path& folder : {run_.inbox(), run_.taken()}) {
    if (fs::exists(folder)) syncFolder(folder);
  }
}

void Inbox::forgetUpTo(std::uint64_t savedGeneration) const {
  for (const fs::path& path : filesIn(run_.taken())) {
    const auto [generation, name] = takenBy(path);
    if (isShard(name) && generation <= savedGeneration) fs::remove(path);
  }
}

}  // namespace btz
