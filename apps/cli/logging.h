#pragma once

#include <string>

namespace btz {

/// Points spdlog's default logger at standard error.
void startLogging();

/// For standard error; a file gets at least level info. Throws InputError for an unknown level.
void setLogLevel(const std::string& level);

/// Shown at every log level.
void reportFailure(const char* message) noexcept;

bool progressIsWanted();
bool errorsGoToTerminal();

}  // namespace btz
