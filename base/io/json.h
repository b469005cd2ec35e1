#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/io/files.h"

namespace btz {

// The library's parser and writer take seconds to compile, so only json.cpp instantiates them.

/// Throws nlohmann::json::exception.
nlohmann::json parseJson(std::string_view text);
/// The objects in a text that has one on each line. Other lines, such as a cut one, are left out.
std::vector<nlohmann::json> parseJsonLines(std::string_view text);
/// The same for a file, which may be absent. Throws InputError if it cannot be read.
std::vector<nlohmann::json> readJsonLines(const fs::path& path);
/// Replaces the file atomically, with one more line.
void appendJsonLine(const fs::path& path, const nlohmann::ordered_json& json);
/// On one line. Bytes that are not UTF-8, as a path may have, are replaced.
std::string jsonText(const nlohmann::json& json);
std::string jsonText(const nlohmann::ordered_json& json);

/// Throws InputError for a fraction or an overflow, which the library's own conversion would cast.
template <class Number>
Number numberIn(const nlohmann::json& value) {
  if constexpr (std::is_integral_v<Number>) {
    const bool fits =
        value.is_number_unsigned()
            ? std::in_range<Number>(value.get<std::uint64_t>())
            : value.is_number_integer() && std::in_range<Number>(value.get<std::int64_t>());
    if (!fits) throw InputError("it is damaged: a count is not a whole number within its range");
  }
  return value.get<Number>();
}

}  // namespace btz
