#pragma once

#include "api/common/monitor.h"
#include "selfplay/samples.h"
#include "train/backend.h"

namespace btz {

/// The samples of that many games, played as in a run with 64 simulations and the KEY=VALUE
/// `overrides`. After an interrupt, those of the games so far. Throws InputError, also if the
/// samples, at `bytesPerSample`, would not fit in memory.
SampleBlock playGames(const Model& model, std::uint64_t games, std::vector<std::string> overrides,
                      double bytesPerSample, const Backend& backend, Monitor& monitor);

}  // namespace btz
