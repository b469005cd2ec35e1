// What a start does about the files that a crash, or a lost checkpoint, has left.
#pragma once

#include "storage/checkpoint.h"
#include "storage/layout/run_layout.h"

namespace btz {

/// Saves a file in `recovered/`. Its checksum is part of its name, so that none replaces another.
fs::path keepRecovered(const RunLayout& run, const std::string& label, const std::string& extension,
                       std::string_view bytes);

/// Takes the run's nets back to `state`, the checkpoint that it resumes from. Every net that this
/// displaces goes into `recovered/`, with a warning.
void rollBackNets(const RunLayout& run, const RunState& state);

/// Those that a trainer left half written, and no others. `targetOf` is as `targetOfPartial`.
void removePartialFiles(const RunLayout& run, std::optional<fs::path> (*targetOf)(const fs::path&));

}  // namespace btz
