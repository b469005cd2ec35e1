#include "storage/outputs.h"

#include <cerrno>
#include <set>

#include <unistd.h>

#include "base/input_error.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

bool isInput(const fs::path& file, std::span<const std::string> inputs, std::string_view content) {
  for (const std::string& input : inputs) {
    if (areOneFile(file, input)) return true;
  }
  std::error_code absent;
  const bool piped = !content.empty() && !isOrdinaryFile(inputs.front());
  return piped && fs::file_size(file, absent) == content.size() &&
         readFile(file, content.size()) == content;
}

fs::path wholePath(const fs::path& name) {
  std::error_code unreadable;
  return fs::weakly_canonical(fs::absolute(name), unreadable);
}

bool belongsToRun(const fs::path& file) {
  const auto keeps = [&](const RunLayout& run) {
    const bool own =
        run.owns(file) || file == run.log() || file == run.olderLog() || file == run.marker();
    return own && isReachable(run.marker());
  };
  return keeps({file.parent_path()}) || keeps({file.parent_path().parent_path()});
}

bool belongsToExperiment(const fs::path& file) {
  const ExperimentLayout experiment{file.parent_path()};
  return experiment.owns(file) && isExperiment(experiment);
}

}  // namespace

fs::path preparedOutput(const std::string& name, std::span<const std::string> inputs,
                        std::string_view content) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError("cannot write {}: {}", name, cause);
  };
  if (isReachable(name) && !isOrdinaryFile(name)) refuse("it is no ordinary file");
  if (isInput(name, inputs, content)) refuse("it is the file that is read; choose another name");
  if (belongsToRun(wholePath(name)))
    refuse("its run keeps a file of its own there; choose another name");
  if (belongsToExperiment(wholePath(name)))
    refuse("its experiment keeps a file of its own there; choose another name");

  const fs::path folder = fs::absolute(name).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && ::access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) refuse(error.message());
  return name;
}

void requireDistinctOutputs(std::initializer_list<std::optional<std::string>> names) {
  std::set<fs::path> seen;
  for (const std::optional<std::string>& name : names) {
    if (name && !seen.insert(wholePath(*name)).second)
      throw InputError("cannot write two things to {}; give each a name of its own", *name);
  }
}

}  // namespace btz
