#include "experiment/folder.h"

#include <fcntl.h>

#include "base/input_error.h"
#include "base/system/log.h"
#include "base/text.h"
#include "storage/outputs.h"
#include "storage/run_lock.h"
#include "storage/starts.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

constexpr std::size_t kLongestName = 200;

/// "net.hidden=128,buffer.window=0.3", in characters that any shell and file system takes.
std::string folderName(const Variant& variant) {
  std::string name = variant.empty() ? "config" : joined(variant, ",").substr(0, kLongestName);
  const auto isOdd = [](unsigned char letter) {
    return letter >= 0x80 ||
           (std::isalnum(letter) == 0 &&
            std::string_view("=,.+-").find(static_cast<char>(letter)) == std::string_view::npos);
  };
  std::ranges::replace_if(name, isOdd, '_');
  return name;
}

void requireExperimentOrEmpty(const ExperimentLayout& experiment) {
  const std::string root = experiment.root.string();
  if (!isPresent(experiment.root)) return;
  if (!fs::is_directory(experiment.root))
    throw InputError("{} is a file; choose a folder for the experiment", root);
  if (isPresent(RunLayout{experiment.root}.marker()))
    throw InputError("{} is a run; choose another folder for the experiment", root);
  if (!isExperiment(experiment) && !holdsNothing(experiment.root)) {
    throw InputError("{} is not empty and holds no experiment; choose another folder with --out",
                     root);
  }
}

/// For two configs that differ.
std::string configChange(const std::string& stored, const Config& wanted,
                         const ConfigSchema& schema) {
  try {
    std::vector<std::string> values;
    for (const ConfigSchema::Change& change :
         schema.changes(parseStoredConfig(schema, stored, ""), wanted))
      values.push_back(change.key + '=' + change.before);
    return values.empty() ? "its config has been edited" : "it has " + joined(values, ", ");
  } catch (const InputError&) {
    return "its config is damaged";
  }
}

}  // namespace

ExperimentFolder::ExperimentFolder(fs::path root, const Backend& backend)
    : layout_{std::move(root)}, families_(backend.families) {
  requireExperimentOrEmpty(layout_);
  for (const fs::path& path : filesIn(layout_.runs())) {
    const RunLayout run{path};
    if (!isPresent(lastConfigOf(run))) continue;
    StoredRun stored{.config = readFile(lastConfigOf(run), UINTMAX_MAX),
                     .inputs = contentOrNothing(ExperimentLayout::inputs(run)),
                     .starts = readJsonLines(run.starts())};
    // A run that was trained without a record of its starts counts as trained by unknown code.
    if (stored.starts.empty() && !generationsIn(run.checkpoints()).empty())
      stored.starts.emplace_back();
    runs_[path] = std::move(stored);
  }

  for (const nlohmann::json& match : readJsonLines(layout_.matches())) {
    try {
      matches_[match.at("key")] = {.pairs = match.at("pentanomial"), .draws = match.at("draws")};
    } catch (const nlohmann::json::exception&) {
      // A match whose line is damaged is played again.
      continue;
    }
  }
}

void ExperimentFolder::create() const {
  if (isPresent(layout_.marker())) return;
  if (!isExperiment(layout_)) preparedOutput(layout_.marker().string());
  // Not atomically: a partial file that was left behind would make the folder someone else's.
  File(layout_.marker(), O_WRONLY | O_CREAT).sync();
}

std::string ExperimentFolder::whyNotReused(const StoredRun& stored, const NewRun& wanted,
                                           const std::string& wantedYaml) const {
  for (const nlohmann::json& start : stored.starts) {
    std::string change = codeChangeSince(start, familyOf(families_, wanted.config.net));
    if (!change.empty()) return change;
  }
  if (stored.config != wantedYaml)
    return configChange(stored.config, wanted.config, ConfigSchema(families_));
  return stored.inputs != wanted.inputs ? "a file that it has read has changed" : "";
}

RunLayout ExperimentFolder::runFor(const NewRun& wanted, const Variant& variant) {
  const std::string yaml = ConfigSchema(families_).toYaml(wanted.config);
  for (const auto& [root, stored] : runs_) {
    if (stored.config == yaml && whyNotReused(stored, wanted, yaml).empty()) return {root};
  }
  const auto named = [&](int number) {
    return layout_.runs() / fmt::format("{}{},seed={}", folderName(variant),
                                        number > 1 ? fmt::format("~{}", number) : "",
                                        wanted.config.seed);
  };
  int number = 1;
  while (runs_.contains(named(number))) ++number;
  if (number > 1) {
    const fs::path newest = named(number - 1);
    logWarning("{} is not reused: {}.", newest.string(), whyNotReused(runs_[newest], wanted, yaml));
  }
  RunLayout run{named(number)};
  const fs::path inputs = ExperimentLayout::inputs(run);
  fs::remove(inputs);
  if (!wanted.inputs.empty()) writeAtomically(preparedOutput(inputs.string()), wanted.inputs);
  runs_[run.root] = {.config = yaml, .inputs = wanted.inputs};
  return run;
}

bool ExperimentFolder::isFinished(const RunLayout& run) {
  if (!isPresent(ExperimentLayout::finishedMarker(run)) || !isPresent(run.best())) return false;
  try {
    readSafetensors(run.best());
    return true;
  } catch (const DamagedFile&) {
    // Resuming the run writes it again.
    return false;
  }
}

void ExperimentFolder::setFinished(const RunLayout& run, bool finished) {
  if (finished) {
    writeAtomically(ExperimentLayout::finishedMarker(run), "");
  } else {
    fs::remove(ExperimentLayout::finishedMarker(run));
  }
}

std::optional<Score> ExperimentFolder::savedMatch(const std::string& key) const {
  return matches_.contains(key) ? std::optional(matches_.at(key)) : std::nullopt;
}

void ExperimentFolder::saveMatch(const std::string& key, const Score& score, Json fields) {
  fields["key"] = key;
  matches_[key] = score;
  appendJsonLine(layout_.matches(), fields);
}

}  // namespace btz
