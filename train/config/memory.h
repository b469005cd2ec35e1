#pragma once

#include "train/config/config.h"

namespace btz {

/// The machine's memory, or a container's share of it.
double availableMemoryBytes();

/// Throws InputError, naming the keys to lower, if the run would outgrow `availableBytes`. Better
/// now than after hours, when the buffer has filled.
void requireRoom(const Config& config, double availableBytes);

}  // namespace btz
