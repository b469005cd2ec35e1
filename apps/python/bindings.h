// The parts of the module `btzero._native`, and what they share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

namespace btz {

namespace nb = nanobind;

void bindPositions(nb::module_& module);
void bindNet(nb::module_& module);
void bindCalls(nb::module_& module);

/// A Python object that C++ may copy and drop on any thread, without the GIL.
using SharedObject = std::shared_ptr<nb::object>;

inline SharedObject shared(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

/// For text that may quote a user's bytes.
inline nb::str textOf(const std::string& bytes) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

}  // namespace btz
