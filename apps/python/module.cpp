#include "apps/python/backend.h"
#include "apps/python/logging.h"
#include "base/input_error.h"
#include "catalog/version.h"

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace btz;
  // A user's class and a net of it can hold each other until Python ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      PyErr_SetObject(PyExc_ValueError, textOf(error.what()).ptr());
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, textOf(error.what()).ptr());
    }
  });
  translateTorchExceptions();
  logToPython();

  module.attr("VERSION") = version();
  module.def("call_seeded", callSeeded);
  bindPositions(module);
  bindNet(module);
  bindCalls(module);
}
