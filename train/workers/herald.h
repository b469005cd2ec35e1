#pragma once

#include <condition_variable>
#include <mutex>

#include "base/worker.h"
#include "nn/model.h"
#include "train/workers/bulletin.h"
#include "train/workers/patience.h"

namespace btz {

/// Keeps a trainer's workers supplied with its best net and with signs of life, from a thread of
/// its own. Until a first worker has made the inbox, it writes next to nothing.
class Herald {
 public:
  Herald(RunLayout run, const Model& best, std::uint64_t generation);
  ~Herald();
  Herald(const Herald&) = delete;
  Herald& operator=(const Herald&) = delete;

  void offer(const Model& best, std::uint64_t generation);

  /// Tells the workers to exit. A trainer that only stops does not, so they wait for its return.
  void announceEnd();

 private:
  struct Offer {
    Model model;
    std::uint64_t generation;
  };

  void keepPosting();
  bool post(const std::optional<Offer>& offer);
  void close();

  RunLayout run_;
  Bulletin bulletin_;
  RepeatedWarning warning_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Offer> offer_;
  bool closing_ = false;
  Worker thread_;
};

}  // namespace btz
