#pragma once

#include "api/common/monitor.h"
#include "train/config/schema.h"
#include "train/trainer.h"

namespace btz {

struct TrainOptions {
  /// A YAML file, the name of a shipped config, a run directory, or RUN@N. With another `out`,
  /// these last two are branched.
  std::string config;
  /// The run directory; by default, runs/ and the config's name, or the run that `config` is.
  std::optional<std::string> out;
  /// KEY=VALUE.
  std::vector<std::string> overrides;
  /// The words that the program was started with, for the run to record.
  std::vector<std::string> command;
  /// A run directory gives only its config, and is not branched.
  bool startsAfresh = false;
};

struct TrainResult {
  Config config;
  RunLayout run;
  RunTotals totals;
  /// False after an interrupt.
  bool completed;
  /// Null if the interrupt came before self-play began.
  std::shared_ptr<const Net> best;
};

/// `options.out`, or its default.
fs::path runDirectoryOf(const TrainOptions& options);

/// The config with its overrides, before it takes any values from the run or from `init_from`.
/// Throws InputError.
Config askedConfig(const TrainOptions& options, const Backend& backend);

/// The config that `train` would use; it writes nothing. Throws InputError.
Config resolveConfig(const TrainOptions& options, const Backend& backend);

struct NewRun {
  Config config;
  /// See `hashesOfInputs`.
  std::string inputs;
};

/// The same for a run that is yet to begin, wherever that may be.
NewRun resolveNewRun(const TrainOptions& options, const Backend& backend);

/// Starts or resumes a run, and saves it however it ends. Whenever `observe` is called, the run's
/// best.safetensors is up to date. Throws InputError.
TrainResult train(const TrainOptions& options, const Backend& backend, Monitor& monitor,
                  const Trainer::Observer& observe = {});

}  // namespace btz
