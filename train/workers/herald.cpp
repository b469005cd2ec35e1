#include "train/workers/herald.h"

#include "base/clock.h"
#include "base/scope_exit.h"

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
  thread_.start([this] {
    const ScopeExit note([this] { failed_ = true; });
    keepPosting();
  });
}

Herald::~Herald() { close(); }

void Herald::close() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_one();
}

void Herald::offer(const Model& best, std::uint64_t generation) {
  if (failed_) thread_.wait();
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
  for (bool hasWorkers = false;;) {
    refreshFolder(run_.workers());
    hasWorkers = hasWorkers || fs::exists(run_.inbox());

    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kBetweenLooks, [&] { return closing_ || (hasWorkers && offer_); });
    if (closing_) return;
    if (!hasWorkers || (!offer_ && sinceBeat.seconds() < kBeatSeconds)) continue;
    const std::optional<Offer> offer = std::exchange(offer_, std::nullopt);
    lock.unlock();

    if (offer) {
      saveModel(run_.workersNet(), offer->model);
      bulletin_.net = offer->generation;
    }
    ++bulletin_.beat;
    writeBulletin(run_, bulletin_);
    sinceBeat = {};
  }
}

}  // namespace btz
