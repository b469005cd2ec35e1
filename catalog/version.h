#pragma once

#include <string>

namespace btz {

/// MAJOR.MINOR.PATCH, as the top CMakeLists.txt has it.
const char* version();

/// Twelve digits, and "-dirty-" and six more if the code differed from that commit; or "unknown".
const char* commit();

/// Changes with the content of the source files, whether or not git knows them.
const char* sourcesDigest();

/// Changes with the code of the custom games. Empty without any.
const char* gamesDigest();

/// The commit and those two, with spaces between.
std::string buildText();

/// What `--version` prints.
std::string versionText(const std::string& program);

}  // namespace btz
