#include "base/log.h"

#include <array>
#include <mutex>
#include <set>

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include "base/text.h"

namespace btz {
namespace {

spdlog::level::level_enum spdlogLevel(LogLevel level) {
  using enum spdlog::level::level_enum;
  return std::array{debug, info, warn, err}[static_cast<int>(level)];
}

std::mutex openFilesMutex;
std::set<LogFile*> openFiles;

void logToFiles(LogLevel level, const std::string& message) {
  const std::scoped_lock lock(openFilesMutex);
  for (LogFile* file : openFiles) file->add(level, message);
}

}  // namespace

struct LogFile::Logger : spdlog::logger {
  using spdlog::logger::logger;
};

LogFile::LogFile(const std::filesystem::path& path, int megabytes) {
  const std::size_t half = static_cast<std::size_t>(megabytes) * 500'000;
  logger_ = std::make_unique<Logger>(
      "file", std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path.string(), half, 1));
  logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %-7l %v");
  logger_->set_level(std::min(spdlog::default_logger_raw()->level(), spdlog::level::info));
  logger_->flush_on(spdlog::level::trace);
  const std::scoped_lock lock(openFilesMutex);
  openFiles.insert(this);
}

LogFile::~LogFile() {
  const std::scoped_lock lock(openFilesMutex);
  openFiles.erase(this);
}

void LogFile::add(LogLevel level, const std::string& message) {
  logger_->log(spdlogLevel(level), withoutControls(message, '?'));
}

void logMessage(LogLevel level, const std::string& message) {
  spdlog::log(spdlogLevel(level), withoutControls(message, '?'));
  logToFiles(level, message);
}

void logDetail(const std::string& message) {
  spdlog::debug(withoutControls(message, '?'));
  logToFiles(LogLevel::Info, message);
}

}  // namespace btz
