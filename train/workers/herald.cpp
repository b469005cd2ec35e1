#include "train/workers/herald.h"

#include "base/clock.h"

namespace btz {
namespace {

constexpr auto kBetweenLooks = std::chrono::milliseconds(100);
constexpr double kBeatSeconds = 1;

}  // namespace

Herald::Herald(RunLayout run, const Model& best, std::uint64_t generation)
    : run_(std::move(run)),
      bulletin_{.runId = runIdOf(run_), .start = freshId()},
      offer_(Offer{best, generation}) {
  writeBulletin(run_, bulletin_);
  thread_.start([this] { keepPosting(); });
}

Herald::~Herald() { close(); }

void Herald::close() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_one();
}

void Herald::offer(const Model& best, std::uint64_t generation) {
  const std::scoped_lock lock(mutex_);
  offer_ = {best, generation};
  changed_.notify_one();
}

void Herald::announceEnd() {
  close();
  thread_.wait();
  bulletin_.ended = true;
  writeBulletin(run_, bulletin_);
}

void Herald::keepPosting() {
  Stopwatch sinceBeat;
  std::optional<Offer> unposted;
  for (bool hasWorkers = false;;) {
    refreshFolder(run_.workers());
    std::error_code unreadable;
    hasWorkers = hasWorkers || fs::exists(run_.inbox(), unreadable);

    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kBetweenLooks, [&] { return closing_ || (hasWorkers && offer_); });
    if (closing_) return;
    if (!hasWorkers || (!offer_ && sinceBeat.seconds() < kBeatSeconds)) continue;
    if (offer_) unposted = std::exchange(offer_, std::nullopt);
    lock.unlock();

    if (post(unposted)) unposted.reset();
    sinceBeat = {};
  }
}

/// A file server's failure may pass. If it does not, the trainer's own next save ends the run.
bool Herald::post(const std::optional<Offer>& offer) {
  try {
    if (offer) {
      saveModel(run_.workersNet(), offer->model);
      bulletin_.net = offer->generation;
    }
    ++bulletin_.beat;
    writeBulletin(run_, bulletin_);
    return true;
  } catch (const std::exception& error) {
    warning_.tryingAgain(error.what());
    return false;
  }
}

}  // namespace btz
