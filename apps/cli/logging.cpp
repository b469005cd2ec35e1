#include "apps/cli/logging.h"

#include <cstdio>
#include <cstdlib>
#include <map>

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
  using enum spdlog::level::level_enum;
  static const std::map<std::string, spdlog::level::level_enum> kLevels{
      {"trace", trace},  {"debug", debug}, {"info", info}, {"warn", warn},
      {"warning", warn}, {"error", err},   {"off", off}};
  const auto found = kLevels.find(lowerCase(level));
  if (found == kLevels.end()) {
    throw InputError("--log-level must be debug, info, warn, error or off, not {}",
                     inQuotes(level));
  }
  spdlog::set_level(found->second);
}

void reportFailure(const char* message) noexcept {
  // A library's message may have several lines.
  std::vector<std::string> lines = split(message, '\n');
  for (std::string& line : lines) line = withoutControls(line, '?');
  std::fprintf(stderr, "%serror: %s\n", lineStart(), joined(lines, "\n").c_str());
}

}  // namespace btz
