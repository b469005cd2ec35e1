#include "storage/config_file.h"

#include "base/input_error.h"
#include "base/io/json.h"
#include "base/system/log.h"
#include "base/text.h"
#include "storage/upgrade.h"
#include "train/config/renamed_keys.h"

namespace btz {
namespace {

/// With this line, resolved.yaml always differs from config.yaml, which is how an edit is known.
constexpr const char* kEditedNote = "# config.yaml has been edited, and is no longer written.\n";
constexpr const char* kBudgetKey = "budget";

bool isEdited(const RunLayout& run) {
  return isPresent(run.config()) &&
         contentOrNothing(run.config()) != contentOrNothing(run.resolvedConfig());
}

void warnWhereNotFollowed(const RunLayout& run, const Config& config, const ConfigSchema& schema) {
  try {
    const Config own = readRunConfig(run, schema);
    std::vector<std::string> ignored;
    for (const ConfigSchema::Change& change : schema.changes(config, own)) {
      if (change.given)
        ignored.push_back(fmt::format("{} {}, not {}", change.key, change.before, change.after));
    }
    if (ignored.empty()) return;
    logWarning("{} was edited, but this start has {}. To go by that file, run: btzero train {}",
               run.config().string(), joined(ignored, "; "), shellWord(run.root.string()));
  } catch (const InputError& error) {
    logWarning("This start does not go by the run's edited config, which has a fault: {}",
               error.what());
  }
}

/// Overrides that set a key back to automatic, for each value of `written` that was worked out and
/// has not been edited since.
std::vector<std::string> unpinning(const RunLayout& run,
                                   const std::map<std::string, std::string>& written) {
  std::vector<std::string> overrides;
  for (const nlohmann::json& derived : readJsonLines(run.derivedValues())) {
    for (const auto& entry : derived.items()) {
      const std::string key = currentKey(entry.key());
      if (written.contains(key) && entry.value() == written.at(key))
        overrides.push_back(key + (key == "threads" ? "=0" : "=auto"));
    }
  }
  return overrides;
}

std::string budgetText(const StopOptions& stop) {
  return fmt::format("{} s, {} games, {} generations", stop.seconds, stop.games, stop.generations);
}

/// The budget that the values in config.yaml were worked out for, or else the one that it has.
std::string budgetFollowed(const RunLayout& run, const Config& written) {
  for (const nlohmann::json& derived : readJsonLines(run.derivedValues())) {
    if (derived.contains(kBudgetKey) && derived[kBudgetKey].is_string()) return derived[kBudgetKey];
  }
  return budgetText(written.stop);
}

void writeDerivedValues(const RunLayout& run, const Config& config, const ConfigSchema& schema) {
  std::map<std::string, std::string> values = schema.values(config);
  std::erase_if(values,
                [&](const auto& entry) { return !config.derivedKeys.contains(entry.first); });
  values[kBudgetKey] = budgetText(config.stop);
  writeAtomically(run.derivedValues(), jsonText(nlohmann::json(values)) + '\n');
}

}  // namespace

Config readRunConfig(const RunLayout& run, const ConfigSchema& schema,
                     std::span<const std::string> overrides) {
  const fs::path path = isPresent(run.config()) ? run.config() : lastConfigOf(run);
  Config pinned = schema.read(path, overrides);
  const Config written = schema.read(path);
  std::vector<std::string> all = unpinning(run, schema.values(written));
  all.insert(all.end(), overrides.begin(), overrides.end());
  Config following = schema.read(path, all);

  const bool otherThreads = following.threads != pinned.threads && !pinned.isRepeatable();
  const bool otherBudget = budgetText(pinned.stop) != budgetFollowed(run, written);
  if (otherThreads || otherBudget || following.inference.device != pinned.inference.device)
    return following;
  pinned.derivedKeys = following.derivedKeys;
  return pinned;
}

bool wasDerived(const RunLayout& run, const std::string& key) {
  return std::ranges::any_of(readJsonLines(run.derivedValues()),
                             [&](const nlohmann::json& derived) { return derived.contains(key); });
}

void writeResolvedConfig(const RunLayout& run, const Config& config, const ConfigSchema& schema) {
  const std::string resolved = schema.toYaml(config);
  if (isEdited(run)) {
    writeAtomically(run.resolvedConfig(), kEditedNote + resolved);
    warnWhereNotFollowed(run, config, schema);
    return;
  }
  // The old copy goes first, or a crash between the two writes would make it look edited.
  if (fs::exists(run.config()) && readFile(run.config(), UINTMAX_MAX) != resolved)
    fs::remove(run.config());
  writeDerivedValues(run, config, schema);
  writeAtomically(run.resolvedConfig(), resolved);
  writeAtomically(run.config(), resolved);
}

}  // namespace btz
