#include "train/workers/bulletin.h"

#include <random>

#include <nlohmann/json.hpp>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr int kBulletinFormat = 1;
constexpr std::size_t kMaxBulletinBytes = 1000;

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
  try {
    const auto fields = nlohmann::json::parse(readFile(run.bulletin(), kMaxBulletinBytes));
    if (fields.at("format") != kBulletinFormat) {
      throw InputError("{} is from another version of btzero", run.bulletin().string());
    }
    Bulletin bulletin{.runId = fields.at("run"),
                      .start = fields.at("start"),
                      .beat = fields.at("beat"),
                      .ended = fields.at("ended")};
    if (fields.contains("net")) bulletin.net = fields["net"].get<std::uint64_t>();
    return bulletin;
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{} is damaged: {}", run.bulletin().string(), error.what());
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
