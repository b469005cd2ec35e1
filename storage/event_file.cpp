#include "storage/event_file.h"

#include <chrono>

#include <fcntl.h>
#include <fmt/format.h>

#include "storage/tensorboard/records.h"

namespace btz {
namespace {

constexpr std::string_view kPrefix = "events.out.tfevents.";
constexpr std::string_view kSuffix = ".btzero";

double wallTime() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

fs::path freshFile(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kPrefix) || !name.ends_with(kSuffix)) continue;
    // A running TensorBoard would hang on to a deleted file. So this start empties it, and the next
    // one deletes it.
    if (entry.file_size() == 0) {
      fs::remove(entry.path());
    } else {
      fs::resize_file(entry.path(), 0);
    }
  }
  // TensorBoard moves on to a file whose name sorts later.
  return folder / fmt::format("{}{:.3f}{}", kPrefix, wallTime(), kSuffix);
}

}  // namespace

EventFile::EventFile(const fs::path& folder, double seconds)
    : origin_(wallTime() - seconds), file_(freshFile(folder), O_WRONLY | O_CREAT | O_TRUNC) {
  file_.write(versionRecord(origin_) + startRecord(origin_));
}

void EventFile::append(std::map<std::string, double> row) {
  const auto step = static_cast<std::int64_t>(row.extract("generation").mapped());
  file_.write(scalarsRecord(origin_ + row.at("seconds"), step, row));
}

}  // namespace btz
