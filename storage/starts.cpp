#include "storage/starts.h"

#include <ctime>

#include <fmt/chrono.h>

#include "base/machine.h"
#include "base/system/log.h"
#include "base/system/processor_name.h"
#include "base/text.h"
#include "catalog/version.h"
#include "nn/sparse/kernels.h"
#include "storage/config_changes.h"

namespace btz {
namespace {

#ifdef __clang__
constexpr const char* kCompiler = __VERSION__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

struct CodePart {
  const char* field;
  std::string digest;
  const char* change;
};

std::array<CodePart, 3> codeOf(const Family& family) {
  return {{{"sources", sourcesDigest(), "this is another build of btzero"},
           {"custom_games", gamesDigest(), "the custom games have changed"},
           {"module", family.codeDigest, "the Python module has changed"}}};
}

void announceOtherCode(const RunDirectory& directory, const Family& family) {
  std::string change;
  for (const nlohmann::json& start : readJsonLines(directory.layout().starts())) {
    // A start that saved no generation has trained nothing.
    if (start.contains("generation") && start["generation"] < directory.startGeneration())
      change = codeChangeSince(start, family);
  }
  if (!change.empty()) logInfo("Other code has trained this run so far: {}.", change);
}

}  // namespace

void recordStart(const RunDirectory& directory, const std::vector<std::string>& command,
                 const Backend& backend) {
  const Config& config = directory.config();
  const Family& family = familyOf(backend.families, config.net);
  announceOtherCode(directory, family);
  const std::time_t time = std::time(nullptr);
  std::tm utc{};
  ::gmtime_r(&time, &utc);
  std::error_code deleted;
  nlohmann::ordered_json start{
      {"time", fmt::format("{:%FT%TZ}", utc)},
      {"generation", directory.startGeneration()},
      {"command", command},
      {"directory", fs::current_path(deleted).string()},
      {"version", version()},
      {"commit", commit()},
      {"compiler", kCompiler},
      {"libtorch", backend.torchVersion},
      {"processor", processorName()},
      {"cores", availableCores()},
      {"threads", config.threads},
      {"kernels", availableKernels().front().name},
      {"device", config.inference.device == Device::Cuda ? "cuda" : "cpu"}};
  for (const CodePart& part : codeOf(family)) {
    if (!part.digest.empty()) start[part.field] = part.digest;
  }
  if (const auto& branch = directory.branch()) start["branched_from"] = branch->name();
  addChanges(start, directory.start().changes);
  appendJsonLine(directory.layout().starts(), start);
}

std::string codeChangeSince(const nlohmann::json& start, const Family& family) {
  const auto parts = codeOf(family);
  // Nothing more can be said of a start that names no sources.
  if (!start.contains(parts[0].field)) return parts[0].change;
  std::vector<std::string> changes;
  for (const CodePart& part : parts) {
    if (start.value(part.field, nlohmann::json("")) != part.digest)
      changes.emplace_back(part.change);
  }
  return joined(changes, ", and ");
}

bool bySameCode(std::span<const nlohmann::json> first, std::span<const nlohmann::json> second) {
  return std::ranges::all_of(codeOf({}), [&](const CodePart& part) {
    const auto digestIn = [&](std::span<const nlohmann::json> starts) {
      return !starts.empty() && starts.back().contains(part.field) ? starts.back()[part.field]
                                                                   : nlohmann::json();
    };
    return digestIn(first) == digestIn(second);
  });
}

}  // namespace btz
