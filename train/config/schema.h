#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "train/config/config.h"
#include "train/config/config_source.h"

namespace btz {

/// Reads, writes and compares configs. Every fault throws InputError, with its place and cause.
class ConfigSchema {
 public:
  using ChooseDevice = std::function<Device(Device)>;

  /// `families` are those that the program was built with. Without `chooseDevice`, there is no GPU.
  explicit ConfigSchema(Families families, ChooseDevice chooseDevice = {})
      : families_(families), chooseDevice_(std::move(chooseDevice)) {}

  /// The defaults, then the configs that `source` extends, then its own keys, then the KEY=VALUE
  /// `overrides`.
  [[nodiscard]] Config parse(const ConfigSource& source,
                             std::span<const std::string> overrides = {}) const;

  /// The same for a text, which `origin` names in messages.
  [[nodiscard]] Config parse(const std::string& yaml, const std::string& origin,
                             std::span<const std::string> overrides = {}) const;

  /// The same for a file.
  [[nodiscard]] Config read(const fs::path& path,
                            std::span<const std::string> overrides = {}) const;

  [[nodiscard]] const Family& familyOf(const Config& config) const {
    return btz::familyOf(families_, config.net);
  }

  /// Checks one KEY=VALUE. The error names `flag` as the place of the fault.
  void requireValid(std::string_view assignment, const std::string& flag) const;

  /// Works out what follows the machine and the budget.
  void deriveWhatIsNotGiven(Config& config) const;
  /// The same, but the keys that are fixed for a run, such as the net's sizes, stay as they are.
  void deriveForItsNet(Config& config) const;

  /// Each key, and its value as text.
  [[nodiscard]] std::map<std::string, std::string> values(Config config) const;

  /// Every key with its value, as `parse` reads it.
  [[nodiscard]] std::string toYaml(Config config) const;

  struct Change {
    std::string key;
    std::string before;
    std::string after;
    bool fixedForRun;
    /// The user asked for `after`.
    bool given;
    bool isDerived;
  };
  [[nodiscard]] std::vector<Change> changes(Config before, Config after) const;
  void undo(const Change& change, Config& config) const;

  /// A Markdown table of all keys.
  [[nodiscard]] std::string reference() const;

 private:
  Families families_;
  ChooseDevice chooseDevice_;
};

}  // namespace btz
