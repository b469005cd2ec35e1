#pragma once

#include <string>

#include "train/config/config.h"

namespace btz {

/// The value that suits the config's budget and threads, for a key that follows them.
std::string derivedValue(const std::string& key, const Config& config);

}  // namespace btz
