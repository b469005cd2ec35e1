#include "apps/cli/logging.h"

#include <cstdio>
#include <cstdlib>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

/// On a terminal, a message first wipes the status line that it is written over.
const char* lineStart() { return errorsGoToTerminal() ? "\r\033[K" : ""; }

}  // namespace

bool progressIsWanted() { return spdlog::should_log(spdlog::level::info); }

bool errorsGoToTerminal() {
  const char* kind = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void startLogging() {
  const auto logger = spdlog::stderr_logger_mt("btzero");
  logger->set_pattern(std::string(lineStart()) + "%v");
  spdlog::set_default_logger(logger);
  spdlog::flush_on(spdlog::level::trace);
}

void setLogLevel(const std::string& level) {
  // spdlog takes any name that it does not know for "off".
  const spdlog::level::level_enum named = spdlog::level::from_str(lowerCase(level));
  if (named == spdlog::level::off && lowerCase(level) != "off") {
    throw InputError("--log-level must be debug, info, warn, error or off, not {}",
                     inQuotes(level));
  }
  spdlog::set_level(named);
}

void reportFailure(const char* message) noexcept {
  // A library's message may have several lines.
  std::vector<std::string> lines = split(message, '\n');
  for (std::string& line : lines) line = withoutControls(line, '?');
  std::fprintf(stderr, "%serror: %s\n", lineStart(), joined(lines, "\n").c_str());
}

}  // namespace btz
