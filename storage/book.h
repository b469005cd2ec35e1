// The book of `selfplay.openings`, and the copy of it that a run keeps for its workers.
#pragma once

#include "storage/layout/run_layout.h"
#include "train/config/config.h"

namespace btz {

/// Null if the config names none. Throws InputError.
Book readBook(const Config& config);

/// The same from the run's copy.
Book storedBook(const RunLayout& run, const Config& config);

/// For a run that was last started with `before`. If the file that it names is gone, as when the
/// run is resumed from another folder, the copy stands in.
Book resumedBook(const RunLayout& run, const Config& before, const Config& config);

/// Writes the copy, unless the config names that very file. An earlier copy that differs goes into
/// `recovered/`, with a warning.
void storeBook(const RunLayout& run, const Config& config);

}  // namespace btz
