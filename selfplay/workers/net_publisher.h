#pragma once

#include <condition_variable>
#include <mutex>

#include "base/task_thread.h"
#include "nn/model.h"
#include "selfplay/workers/polling.h"
#include "selfplay/workers/trainer_status.h"

namespace btz {

/// Keeps a trainer's workers supplied with its best net and with a heartbeat, from a thread of
/// its own. Until a first worker has made the inbox, it writes only its first status.
class NetPublisher {
 public:
  NetPublisher(RunLayout layout, const Model& best, std::uint64_t generation);
  ~NetPublisher();
  NetPublisher(const NetPublisher&) = delete;
  NetPublisher& operator=(const NetPublisher&) = delete;

  void publish(const Model& best, std::uint64_t generation);

  /// Tells the workers to exit. A trainer that only stops does not, so they wait for its return.
  void announceEnd();

 private:
  struct BestNet {
    Model model;
    std::uint64_t generation;
  };

  void run();
  bool write(const std::optional<BestNet>& next);
  void close();

  RunLayout run_;
  TrainerStatus status_;
  RepeatedWarning warning_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<BestNet> next_;
  bool closing_ = false;
  TaskThread thread_;
};

}  // namespace btz
