#pragma once

#include <string>

namespace btz {

/// "0.1.0".
const char* version();

/// Twelve digits, and "-dirty-" and six more if the code differed from that commit; or "unknown".
const char* commit();

/// What `--version` prints.
std::string versionText(const std::string& program);

}  // namespace btz
