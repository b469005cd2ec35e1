#pragma once

#include <string>
#include <variant>
#include <vector>

#include "train/config/config.h"
#include "train/config/derived.h"
#include "train/config/field.h"

namespace btz {

/// The one declaration of a config key. Parsing, `--set`, the resolved config and the reference
/// page all come from it.
struct Setting {
  std::string key;
  /// Text, or a rule that applies unless the user gives a value other than "auto".
  std::variant<const char*, DefaultRule> byDefault;
  Field field;
  std::string help;
  /// A run that has begun cannot take another value.
  bool fixedForRun = false;

  [[nodiscard]] bool isDerived() const { return std::holds_alternative<DefaultRule>(byDefault); }
};

/// The settings of `config`, in the order of the reference page. `families` are those
/// that the program was built with.
std::vector<Setting> settingsOf(Config& config, Families families);

}  // namespace btz
