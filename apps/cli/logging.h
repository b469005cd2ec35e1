#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace btz {

/// Points spdlog's default logger at standard error.
void startLogging();

/// For standard error; a file gets at least level info. Throws InputError for an unknown level.
void setLogLevel(const std::string& level);

/// From now on, messages also go to the end of this file.
void logToFile(const std::filesystem::path& path, int megabytes);

/// For what is too frequent for a screen: it goes to the file at level info, and to standard error
/// only at level debug.
void logDetail(std::string_view message);

/// Shown at every log level.
void reportFailure(const char* message) noexcept;

bool progressIsWanted();
bool errorsGoToTerminal();

}  // namespace btz
