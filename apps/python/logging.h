#pragma once

#include <filesystem>
#include <string>

#include <spdlog/logger.h>

namespace btz {

/// Hands all messages to Python's logger "btzero".
void logToPython();

/// While it exists, messages also go to a run's log.
class RunLog {
 public:
  RunLog(const std::filesystem::path& path, int megabytes);
  ~RunLog();
  RunLog(const RunLog&) = delete;
  RunLog& operator=(const RunLog&) = delete;

  /// To the file alone.
  void addDetail(const std::string& line) { file_.info("{}", line); }

 private:
  spdlog::logger file_;
};

}  // namespace btz
