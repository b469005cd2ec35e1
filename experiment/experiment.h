#pragma once

#include "api/common/match_runner.h"
#include "api/train.h"
#include "arena/seed_statistics.h"

namespace btz {

/// KEY=VALUE, over the config's own.
using Variant = std::vector<std::string>;

/// Every combination of the `axes` (KEY=A,B), then the `extras` ("KEY=A KEY=B"). Throws InputError.
std::vector<Variant> variantsOf(std::span<const std::string> axes,
                                std::span<const std::string> extras, Families families);

struct ExperimentOptions {
  static constexpr Range kSeedsRange = Range::integers(1, 1000);

  /// What all runs share. Its `out` is the experiment's folder.
  TrainOptions base;
  /// The first is the control.
  std::vector<Variant> variants;
  int seeds = 3;
  /// For each run.
  int games = 1000;
  TimeControl timeControl;
  /// For each run, and for the matches.
  std::optional<int> threads;
};

struct VariantResult {
  std::string name;
  /// Over the control.
  MeanEstimate lead;
  std::vector<double> leadBySeed;
  std::vector<fs::path> runs;
  /// For each of those, whether it was finished already.
  std::vector<bool> reused;
  /// If not empty, what of its settings has no effect, as a sentence.
  std::string noEffect;
};

/// Trains each variant with each seed, plays a round robin among each seed's nets, and writes
/// results.csv. It does nothing twice, so the same call resumes. Throws InputError before anything
/// is trained, and runtime_error after an interrupt.
std::vector<VariantResult> runExperiment(const ExperimentOptions& options, const Backend& backend,
                                         Monitor& monitor);

Json toJson(const std::vector<VariantResult>& results);

}  // namespace btz
