#pragma once

#include <filesystem>

#include <spdlog/sinks/rotating_file_sink.h>

namespace btz {

/// Appends to a log, which together with its older half stays within `megabytes`.
inline spdlog::sink_ptr logFileSink(const std::filesystem::path& path, int megabytes) {
  const std::size_t half = static_cast<std::size_t>(megabytes) * 500'000;
  auto sink = std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path.string(), half, 1);
  sink->set_pattern("%Y-%m-%d %H:%M:%S.%e %-7l %v");
  return sink;
}

}  // namespace btz
