#pragma once

#include <functional>
#include <optional>

#include "storage/checkpoint.h"
#include "storage/layout/run_layout.h"
#include "train/config/schema.h"
#include "train/recorded_games.h"

namespace btz {

/// Loads the net that a config's `init_from` names. Throws InputError.
using LoadInitialNet = std::function<Model(const Config&)>;

/// What a start goes on from: a checkpoint, an initial net, or nothing.
struct RunStart {
  /// As given, but for a net's shape that the user left open, and for what follows from it.
  /// It has its book.
  Config config;
  /// The keys that differ from when the run was last started, or would if they could.
  std::vector<ConfigSchema::Change> changes;
  std::optional<Model> initialNet;
  std::optional<RecordedGames> initialGames;
  std::optional<Checkpoint> checkpoint;
};

/// Throws InputError, naming the key, if the config asks for another game or shape than the
/// initial net has.
RunStart newRunStart(Config config, const ConfigSchema& schema, const LoadInitialNet& load);

/// A line for each of the initial net, the initial games and the book that the start has. It
/// changes with their content, which the config does not tell.
std::string hashesOfInputs(const RunStart& start);

/// From the newest sound checkpoint; nothing if the folder holds no training yet. It only reads.
/// Throws InputError if that training cannot go on, or not with `config`.
std::optional<RunStart> resumedRunStart(const RunLayout& run, Config config,
                                        const ConfigSchema& schema);

}  // namespace btz
