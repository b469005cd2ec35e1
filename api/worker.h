#pragma once

#include "api/common/monitor.h"
#include "selfplay/workers/worker.h"
#include "train/backend.h"

namespace btz {

struct WorkOptions {
  static constexpr Range kTimeoutRange{2, 1e9};

  /// The trainer's run directory, which need not exist yet.
  std::string run;
  std::optional<int> threads;
  /// In place of the run's, which is for the trainer's machine.
  Device device = Device::Auto;
  /// Without a heartbeat of the trainer for so long, it fails.
  double timeoutSeconds = 600;
};

struct WorkResult {
  /// False after an interrupt.
  bool runEnded;
  Worker::Totals sent;
  double seconds;
};

/// Plays games for a trainer that runs elsewhere, until its run ends. Throws InputError.
WorkResult workFor(const WorkOptions& options, const Backend& backend, Monitor& monitor);

}  // namespace btz
