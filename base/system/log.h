// Messages for spdlog's default logger, without its header, which takes seconds to compile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include <fmt/format.h>

namespace btz {

struct OpenLogFile;

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error };

/// One line. Control characters, as in a name that a user gave, are replaced.
void logMessage(LogLevel level, const std::string& message);

/// For what is too frequent for a screen: it goes to the log file at level info, and elsewhere
/// only at level debug.
void logDetail(const std::string& message);

/// While it exists, the messages of level info and above also go to the end of a file: those of
/// this thread, and of the `TaskThread`s that it makes. Together with its older half, the file
/// stays within `megabytes`.
class LogFile {
 public:
  LogFile(const std::filesystem::path& path, int megabytes);
  ~LogFile();
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;

  /// To this file alone.
  void add(LogLevel level, const std::string& message);

 private:
  std::shared_ptr<OpenLogFile> file_;
  std::weak_ptr<OpenLogFile> outer_;
};

template <class... Args>
void logInfo(fmt::format_string<Args...> message, Args&&... args) {
  logMessage(LogLevel::Info, fmt::format(message, std::forward<Args>(args)...));
}

template <class... Args>
void logWarning(fmt::format_string<Args...> message, Args&&... args) {
  logMessage(LogLevel::Warning, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace btz
