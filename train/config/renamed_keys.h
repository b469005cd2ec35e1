#pragma once

#include <map>
#include <string>

#include "base/text.h"

namespace btz {

/// The key that a user or a stored config means by `written`. Every key that is read comes through
/// here, so a row in the table is all that it takes to rename one.
inline std::string currentKey(std::string_view written) {
  static const std::map<std::string, std::string> kRenamed{{"gate.anchor", "gate.fallback"}};
  const std::string key = lowerCase(written);
  return kRenamed.contains(key) ? kRenamed.at(key) : key;
}

/// The same for KEY=VALUE.
inline std::string keyOf(std::string_view assignment) {
  return currentKey(trimmed(assignment.substr(0, assignment.find('='))));
}

}  // namespace btz
