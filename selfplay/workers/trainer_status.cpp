#include "selfplay/workers/trainer_status.h"

#include <random>

#include "base/input_error.h"
#include "base/io/json.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr int kStatusFormat = 1;
constexpr std::size_t kMaxStatusBytes = 1000;

TrainerStatus decodeStatus(const nlohmann::json& fields) {
  if (fields.at("format") != kStatusFormat)
    throw InputError("it is from another version of btzero");
  const auto count = [&](const char* key) { return numberIn<std::uint64_t>(fields.at(key)); };
  TrainerStatus status{.runId = count("run"),
                       .start = count("start"),
                       .heartbeat = count("beat"),
                       .ended = fields.at("ended")};
  if (fields.contains("net")) status.net = count("net");
  return status;
}

}  // namespace

void writeTrainerStatus(const RunLayout& run, const TrainerStatus& status) {
  nlohmann::json fields{{"format", kStatusFormat},
                        {"run", status.runId},
                        {"start", status.start},
                        {"beat", status.heartbeat},
                        {"ended", status.ended}};
  if (status.net) fields["net"] = *status.net;
  writeAtomically(run.trainerStatus(), jsonText(fields) + '\n');
}

std::optional<TrainerStatus> readTrainerStatus(const RunLayout& run) {
  refreshFolder(run.root);
  refreshFolder(run.workers());
  if (std::error_code absent; !fs::exists(run.trainerStatus(), absent)) return std::nullopt;
  const std::string text = readFile(run.trainerStatus(), kMaxStatusBytes);
  try {
    return decodeStatus(parseJson(text));
  } catch (const InputError& error) {
    throw InputError("{}: {}", run.trainerStatus().string(), error.what());
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{}: it is damaged: {}", run.trainerStatus().string(), error.what());
  }
}

std::uint64_t freshId() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, INT64_MAX)(device);
}

std::uint64_t runIdOf(const RunLayout& run) {
  if (const auto stored = parseInteger(trimmed(contentOrNothing(run.runId())))) return *stored;
  const std::uint64_t id = freshId();
  fs::create_directory(run.workers());
  writeAtomically(run.runId(), fmt::format("{}\n", id));
  return id;
}

}  // namespace btz
