#include "api/provenance.h"

#include <ctime>

#include <fmt/chrono.h>

#include "api/version.h"
#include "base/machine.h"
#include "base/processor_name.h"
#include "nn/sparse/kernels.h"

namespace btz {
namespace {

#ifdef __clang__
constexpr const char* kCompiler = __VERSION__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

}  // namespace

void recordStart(const RunDirectory& directory, const std::vector<std::string>& command,
                 const Backend& backend) {
  const std::time_t time = std::time(nullptr);
  std::tm utc{};
  ::gmtime_r(&time, &utc);
  std::error_code deleted;
  const Json start{
      {"time", fmt::format("{:%FT%TZ}", utc)},
      {"generation", directory.savedGeneration()},
      {"command", command},
      {"directory", fs::current_path(deleted).string()},
      {"version", version()},
      {"commit", commit()},
      {"compiler", kCompiler},
      {"libtorch", backend.torchVersion},
      {"processor", processorName()},
      {"cores", availableCores()},
      {"threads", directory.config().threads},
      {"kernels", availableKernels().front().name},
      {"device", directory.config().inference.device == Device::Cuda ? "cuda" : "cpu"}};
  const fs::path path = directory.layout().starts();
  writeAtomically(path, contentOrNothing(path) + jsonText(start) + '\n');
}

std::vector<nlohmann::json> startsOf(const RunLayout& run) {
  return parseJsonLines(contentOrNothing(run.starts()));
}

}  // namespace btz
