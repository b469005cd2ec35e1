#include "apps/cli/logging.h"

#include <cstdio>
#include <cstdlib>
#include <map>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "base/input_error.h"
#include "base/log.h"
#include "base/log_file.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr const char* kFileLogger = "file";

/// On a terminal, a message first wipes the status line that it is written over.
const char* lineStart() { return errorsGoToTerminal() ? "\r\033[K" : ""; }

spdlog::sinks::sink& screen() { return *spdlog::default_logger_raw()->sinks().front(); }

}  // namespace

bool progressIsWanted() { return screen().should_log(spdlog::level::info); }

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
  // The file always gets level info, which holds the gate's decisions.
  spdlog::set_level(std::min(found->second, info));
  screen().set_level(found->second);
}

void logToFile(const std::filesystem::path& path, int megabytes) {
  const auto file = std::make_shared<spdlog::logger>(kFileLogger, logFileSink(path, megabytes));
  file->flush_on(spdlog::level::trace);
  spdlog::register_logger(file);
  spdlog::default_logger()->sinks().push_back(file->sinks().front());
}

void logDetail(std::string_view message) {
  const auto file = spdlog::get(kFileLogger);
  if (spdlog::should_log(spdlog::level::debug)) {
    logInfo("{}", message);
  } else if (file) {
    file->info("{}", withoutControls(message, '?'));
  }
}

void reportFailure(const char* message) noexcept {
  // A library's message may have several lines.
  std::vector<std::string> lines = split(message, '\n');
  for (std::string& line : lines) line = withoutControls(line, '?');
  std::fprintf(stderr, "%serror: %s\n", lineStart(), joined(lines, "\n").c_str());
  if (const auto file = spdlog::get(kFileLogger)) file->error("{}", joined(lines, " "));
}

}  // namespace btz
