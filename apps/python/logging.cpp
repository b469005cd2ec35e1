#include "apps/python/logging.h"

#include <spdlog/sinks/callback_sink.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/spdlog.h>

#include "apps/python/bindings.h"
#include "base/log_file.h"

namespace btz {
namespace {

const std::shared_ptr<spdlog::sinks::dist_sink_mt>& openLogs() {
  static const auto kLogs = std::make_shared<spdlog::sinks::dist_sink_mt>();
  return kLogs;
}

void handToPython(const spdlog::details::log_msg& message) {
  const nb::gil_scoped_acquire gil;
  const nb::object logger = nb::module_::import_("logging").attr("getLogger")("btzero");
  // Python's levels are ten times spdlog's.
  logger.attr("log")(10 * static_cast<int>(message.level), "%s",
                     textOf({message.payload.data(), message.payload.size()}));
}

}  // namespace

void logToPython() {
  // The GIL is this sink's lock; a second one could deadlock with it.
  const auto python = std::make_shared<spdlog::sinks::callback_sink_st>(handToPython);
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("btzero", spdlog::sinks_init_list{python, openLogs()}));
  spdlog::flush_on(spdlog::level::trace);
}

RunLog::RunLog(const std::filesystem::path& path, int megabytes)
    : file_("file", logFileSink(path, megabytes)) {
  file_.flush_on(spdlog::level::trace);
  openLogs()->add_sink(file_.sinks().front());
}

RunLog::~RunLog() { openLogs()->remove_sink(file_.sinks().front()); }

}  // namespace btz
