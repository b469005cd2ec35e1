#pragma once

#include "api/monitor.h"
#include "train/trainer.h"

namespace btz {

struct TrainOptions {
  /// A YAML file, the name of a shipped config, or a run directory to resume.
  std::string config;
  /// The run directory; by default, runs/ and the config's name, or the run that `config` is.
  std::optional<std::string> out;
  /// KEY=VALUE.
  std::vector<std::string> overrides;
};

/// Each may be empty.
struct TrainCallbacks {
  /// The directory is locked, and its config is final.
  std::function<void(const RunLayout&, const Config&)> onOpened;
  /// The first generation is next. The device is never `Auto`.
  std::function<void(const RunDirectory&, const RunTotals&, Device)> onStart;
  Trainer::Observer onGeneration;
};

struct TrainResult {
  Config config;
  RunLayout run;
  RunTotals totals;
  /// False after an interrupt.
  bool completed;
  std::shared_ptr<const Net> best;
};

/// The config with its overrides, before the run or `init_from` has a say. Throws InputError.
Config askedConfig(const TrainOptions& options, const Backend& backend);

/// The config that `train` would use; it writes nothing. Throws InputError.
Config resolveConfig(const TrainOptions& options, const Backend& backend);

/// Starts or resumes a run, and saves it however it ends. Throws InputError.
TrainResult train(const TrainOptions& options, const Backend& backend, Monitor& monitor,
                  const TrainCallbacks& callbacks = {});

inline constexpr int kClosingMoveMilliseconds = 2;

/// A match of a few seconds between a run's best net and the baseline.
Score closingMatch(const TrainResult& trained, Monitor& monitor);

inline constexpr int kClosingMoveNodes = 100;

/// The same against the net of `init_from`. Nothing without one, or if it is still the best.
std::optional<Score> matchAgainstStart(const TrainResult& trained, const Backend& backend,
                                       Monitor& monitor);

}  // namespace btz
