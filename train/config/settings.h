#pragma once

#include <string>
#include <vector>

#include "train/config/config.h"
#include "train/config/field.h"

namespace btz {

/// In place of a default: unless the user gives a value other than "auto", it is derived.
inline constexpr const char* kFollowsBudget = "follows the budget";

/// The one declaration of a config key. Parsing, `--set`, the resolved config and the reference
/// page all come from it.
struct Setting {
  std::string key;
  std::string defaultText;
  Field field;
  std::string help;
  /// A run that has begun cannot take another value.
  bool fixedForRun = false;
};

/// The settings of `config`, in the order of the reference page. `families` are the architectures
/// that the program was built with.
std::vector<Setting> settingsOf(Config& config, const std::vector<std::string>& families);

}  // namespace btz
