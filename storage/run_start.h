#pragma once

#include <optional>

#include "storage/checkpoint.h"
#include "storage/layout/run_layout.h"
#include "train/config/schema.h"
#include "train/recorded_games.h"

namespace btz {

/// What a start goes on from: a checkpoint, an initial net, or nothing.
struct RunStart {
  /// As given, with its book loaded. Sizes of the net that the user left open come from the run or
  /// the initial net, and the defaults that depend on them are worked out again.
  Config config;
  /// The keys that differ from the last start.
  std::vector<ConfigSchema::Change> changes;
  /// Those that would differ, if they were not fixed.
  std::vector<ConfigSchema::Change> kept;
  std::optional<Model> initialNet;
  std::optional<RecordedGames> initialGames;
  std::optional<Checkpoint> checkpoint;
};

/// Throws InputError, naming the key, if the config asks for another game than the initial net has,
/// or a shape that it cannot grow to.
RunStart newRunStart(Config config, const ConfigSchema& schema);

/// A line for each of the initial net, the initial games and the book that the start has. It
/// changes with their content, which the config does not tell.
std::string hashesOfInputs(const RunStart& start);

/// A branch may also be given another seed, optimiser or larger net, since it harms no run.
enum class Continuation : std::uint8_t { Resume, Branch };

/// From a checkpoint of `run`. Throws InputError if that cannot go on with `config`.
RunStart continuedRunStart(const RunLayout& run, Checkpoint checkpoint, Config config,
                           Continuation kind, const ConfigSchema& schema);

/// From the newest sound checkpoint; nothing if the folder holds no training yet. It only reads.
/// Throws InputError if that training cannot go on, or not with `config`.
std::optional<RunStart> resumedRunStart(const RunLayout& run, const Config& config,
                                        const ConfigSchema& schema);

}  // namespace btz
