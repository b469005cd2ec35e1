#pragma once

#include "storage/layout/run_layout.h"
#include "train/config/schema.h"

namespace btz {

/// The run's config.yaml, with the overrides. Its values stay as they are, but with another machine
/// or budget, those that followed these are worked out again. Throws InputError.
Config readRunConfig(const RunLayout& run, const ConfigSchema& schema,
                     std::span<const std::string> overrides = {});

/// Whether btzero, and not the user, chose the value that the run's config.yaml was written with.
bool wasDerived(const RunLayout& run, const std::string& key);

/// Writes resolved.yaml, and its copy config.yaml. A copy that the user has edited stays as it is,
/// with a warning if this start does not follow it.
void writeResolvedConfig(const RunLayout& run, const Config& config, const ConfigSchema& schema);

}  // namespace btz
