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
  /// The keys that differ from the last start, and those that would if they were not fixed.
  std::vector<ConfigSchema::Change> changes;
  std::optional<Model> initialNet;
  std::optional<RecordedGames> initialGames;
  std::optional<Checkpoint> checkpoint;
};

/// Throws InputError, naming the key, if the config asks for another game or shape than the
/// initial net has.
RunStart newRunStart(Config config, const ConfigSchema& schema);

/// A line for each of the initial net, the initial games and the book that the start has. It
/// changes with their content, which the config does not tell.
std::string hashesOfInputs(const RunStart& start);

/// From the newest sound checkpoint; nothing if the folder holds no training yet. It only reads.
/// Throws InputError if that training cannot go on, or not with `config`.
std::optional<RunStart> resumedRunStart(const RunLayout& run, Config config,
                                        const ConfigSchema& schema);

}  // namespace btz
