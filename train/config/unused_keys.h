#pragma once

#include <map>

#include "train/config/config.h"

namespace btz {

/// The keys that have no bearing on the net that this config trains, each with the reason:
/// "search.root is gumbel".
std::map<std::string, std::string> unusedKeys(const Config& config, const Family& family);

}  // namespace btz
