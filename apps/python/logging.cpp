#include "apps/python/logging.h"

#include <spdlog/sinks/callback_sink.h>
#include <spdlog/spdlog.h>

#include "apps/python/bindings.h"

namespace btz {
namespace {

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
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("btzero", python));
}

}  // namespace btz
