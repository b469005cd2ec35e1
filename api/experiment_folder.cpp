#include "api/experiment_folder.h"

#include "api/provenance.h"
#include "api/version.h"
#include "base/input_error.h"
#include "base/io/outputs.h"
#include "base/log.h"
#include "base/text.h"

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

fs::path finishedMarker(const RunLayout& run) { return run.root.string() + ".done"; }

fs::path inputsFile(const RunLayout& run) { return run.root.string() + ".inputs"; }

/// One that was stopped before its start was recorded has not been trained by any.
bool isByThisProgram(const RunLayout& run) {
  const std::vector<nlohmann::json> starts = startsOf(run);
  if (starts.empty()) return generationsIn(run.checkpoints()).empty();
  return std::ranges::all_of(starts, [](const nlohmann::json& start) {
    return start.contains("commit") && start["commit"] == commit();
  });
}

}  // namespace

ExperimentFolder::ExperimentFolder(fs::path root, const Backend& backend)
    : root_(std::move(root)), schema_(backend.families) {
  std::error_code absent;
  if (fs::exists(root_, absent) && !fs::is_directory(root_, absent))
    throw InputError("{} is a file; choose a folder for the experiment", root_.string());
  if (fs::exists(RunLayout{root_}.marker(), absent))
    throw InputError("{} is a run; choose another folder for the experiment", root_.string());

  int ofOtherBuilds = 0;
  for (const auto& entry : fs::directory_iterator(root_ / "runs", absent)) {
    const RunLayout run{entry.path()};
    if (!fs::exists(run.configInUse(), absent)) continue;
    if (isByThisProgram(run)) {
      const std::string inputs =
          fs::exists(inputsFile(run), absent) ? readFile(inputsFile(run), UINTMAX_MAX) : "";
      runs_.emplace(readFile(run.configInUse(), UINTMAX_MAX) + inputs, run);
    } else {
      ++ofOtherBuilds;
    }
  }
  if (ofOtherBuilds > 0) {
    logWarning("{} of the runs in {} are by another build of btzero, and are not used.",
               ofOtherBuilds, root_.string());
  }

  if (fs::exists(matchesFile(), absent)) matchLines_ = readFile(matchesFile(), UINTMAX_MAX);
  for (const nlohmann::json& match : parseJsonLines(matchLines_)) {
    try {
      matches_[match.at("key")] = {.pairs = match.at("pentanomial"), .draws = match.at("draws")};
    } catch (const nlohmann::json::exception&) {
      // It is played again.
      continue;
    }
  }
}

RunLayout ExperimentFolder::runFor(const NewRun& wanted, const Variant& variant) {
  const auto& [config, inputs] = wanted;
  const std::string resolved = schema_.toYaml(config) + inputs;
  if (runs_.contains(resolved)) return runs_.at(resolved);
  const auto isTaken = [&](const RunLayout& run) {
    std::error_code absent;
    return fs::exists(run.configInUse(), absent) ||
           std::ranges::any_of(runs_,
                               [&](const auto& known) { return known.second.root == run.root; });
  };
  for (int number = 1;; ++number) {
    const RunLayout run{root_ / "runs" /
                        fmt::format("{}{},seed={}", folderName(variant),
                                    number > 1 ? fmt::format("~{}", number) : "", config.seed)};
    if (isTaken(run)) continue;
    fs::remove(inputsFile(run));
    if (!inputs.empty()) writeAtomically(preparedOutput(inputsFile(run).string()), inputs);
    return runs_[resolved] = run;
  }
}

bool ExperimentFolder::isFinished(const RunLayout& run) {
  return fs::exists(finishedMarker(run)) && fs::exists(run.best());
}

void ExperimentFolder::setFinished(const RunLayout& run, bool finished) {
  if (finished) {
    writeAtomically(finishedMarker(run), "");
  } else {
    fs::remove(finishedMarker(run));
  }
}

std::optional<Score> ExperimentFolder::savedMatch(const std::string& key) const {
  return matches_.contains(key) ? std::optional(matches_.at(key)) : std::nullopt;
}

void ExperimentFolder::saveMatch(const std::string& key, const Score& score, Json fields) {
  fields["key"] = key;
  matches_[key] = score;
  if (!matchLines_.empty() && !matchLines_.ends_with('\n')) matchLines_ += '\n';
  matchLines_ += jsonText(fields) + '\n';
  writeAtomically(matchesFile(), matchLines_);
}

}  // namespace btz
