#include "train/workers/bulletin.h"

#include <random>

#include <nlohmann/json.hpp>

#include "base/input_error.h"
#include "base/text.h"
#include "io/json_number.h"

namespace btz {
namespace {

constexpr int kBulletinFormat = 1;
constexpr std::size_t kMaxBulletinBytes = 1000;

Bulletin decodeBulletin(const nlohmann::json& fields) {
  if (fields.at("format") != kBulletinFormat)
    throw InputError("it is from another version of btzero");
  const auto count = [&](const char* key) { return numberIn<std::uint64_t>(fields.at(key)); };
  Bulletin bulletin{.runId = count("run"),
                    .start = count("start"),
                    .beat = count("beat"),
                    .ended = fields.at("ended")};
  if (fields.contains("net")) bulletin.net = count("net");
  return bulletin;
}

}  // namespace

void writeBulletin(const RunLayout& run, const Bulletin& bulletin) {
  nlohmann::ordered_json fields{{"format", kBulletinFormat},
                                {"run", bulletin.runId},
                                {"start", bulletin.start},
                                {"beat", bulletin.beat},
                                {"ended", bulletin.ended}};
  if (bulletin.net) fields["net"] = *bulletin.net;
  writeAtomically(run.bulletin(), fields.dump() + '\n');
}

std::optional<Bulletin> readBulletin(const RunLayout& run) {
  refreshFolder(run.root);
  refreshFolder(run.workers());
  if (std::error_code absent; !fs::exists(run.bulletin(), absent)) return std::nullopt;
  const std::string text = readFile(run.bulletin(), kMaxBulletinBytes);
  try {
    return decodeBulletin(nlohmann::json::parse(text));
  } catch (const InputError& error) {
    throw InputError("{}: {}", run.bulletin().string(), error.what());
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{}: it is damaged: {}", run.bulletin().string(), error.what());
  }
}

std::uint64_t freshId() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, INT64_MAX)(device);
}

std::uint64_t runIdOf(const RunLayout& run) {
  if (fs::exists(run.runId())) {
    const auto stored = parseInteger(trimmed(readFile(run.runId(), kMaxBulletinBytes)));
    if (stored) return *stored;
  }
  const std::uint64_t id = freshId();
  fs::create_directory(run.workers());
  writeAtomically(run.runId(), fmt::format("{}\n", id));
  return id;
}

}  // namespace btz
