#include "base/system/log.h"

#include <array>

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include "base/log_context.h"
#include "base/text.h"

namespace btz {

struct OpenLogFile : spdlog::logger {
  using spdlog::logger::logger;
};

namespace {

spdlog::level::level_enum spdlogLevel(LogLevel level) {
  using enum spdlog::level::level_enum;
  return std::array{debug, info, warn, err}[static_cast<int>(level)];
}

void addTo(const std::shared_ptr<OpenLogFile>& file, LogLevel level, const std::string& message) {
  if (file) file->log(spdlogLevel(level), withoutControls(message, '?'));
}

}  // namespace

LogFile::LogFile(const std::filesystem::path& path, int megabytes) {
  const std::size_t half = static_cast<std::size_t>(megabytes) * 500'000;
  file_ = std::make_shared<OpenLogFile>(
      "file", std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path.string(), half, 1));
  file_->set_pattern("%Y-%m-%d %H:%M:%S.%e %-7l %v");
  file_->set_level(std::min(spdlog::default_logger_raw()->level(), spdlog::level::info));
  file_->flush_on(spdlog::level::trace);
  outer_ = std::exchange(threadsLogFile, file_);
}

LogFile::~LogFile() { threadsLogFile = outer_; }

void LogFile::add(LogLevel level, const std::string& message) { addTo(file_, level, message); }

void logMessage(LogLevel level, const std::string& message) {
  spdlog::log(spdlogLevel(level), withoutControls(message, '?'));
  addTo(threadsLogFile.lock(), level, message);
}

void logDetail(const std::string& message) {
  spdlog::debug(withoutControls(message, '?'));
  addTo(threadsLogFile.lock(), LogLevel::Info, message);
}

}  // namespace btz
